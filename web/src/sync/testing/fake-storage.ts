/** A browser's local storage, which its tabs share. Like a real one, it refuses a value that would overfill it. */
export class FakeStorage {
  items = new Map();

  constructor(capacity = 5_000_000) {
    this.capacity = capacity;
  }

  get length() {
    return this.items.size;
  }

  key(index) {
    return [...this.items.keys()][index] ?? null;
  }

  getItem(key) {
    return this.items.get(key) ?? null;
  }

  setItem(key, value) {
    const others = [...this.items].filter(([other]) => other !== key);
    if (others.reduce((size, [, text]) => size + text.length, value.length) > this.capacity) {
      throw new DOMException("The quota has been exceeded", "QuotaExceededError");
    }
    this.items.set(key, value);
  }

  removeItem(key) {
    this.items.delete(key);
  }
}
