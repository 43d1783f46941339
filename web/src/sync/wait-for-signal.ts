import { effect, type ReadonlySignal } from "@preact/signals";

/** The first value of a signal that passes a test. */
export function waitForSignal<T>(source: ReadonlySignal<T>, test: (value: T) => boolean): Promise<T> {
  return new Promise((resolve) => {
    effect(function (this: { dispose(): void }) {
      if (test(source.value)) {
        resolve(source.value);
        this.dispose();
      }
    });
  });
}
