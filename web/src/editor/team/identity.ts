import type { Signal } from "@preact/signals";
import { newId } from "../../core/document/key";
import { crossTabSignal, persistedSignal } from "../state/local-storage";

const birdNames = "Heron Swift Finch Wren Lark Crane Puffin Plover Kestrel Magpie Osprey Tern Ibis Raven Egret Kiwi";
const birds = birdNames.split(" ");
const guest = "Guest ";

interface Identity {
  /** The id of this browser. Undo takes back only the changes of this author. */
  readonly author: string;
  /** The name that collaborators see. */
  readonly name: Signal<string>;
}

let known: Identity | undefined;

export function identity(): Identity {
  if (!known) {
    const [author, name] = [persistedSignal("author", ""), crossTabSignal("name")];
    author.value ||= newId();
    name.value ||= guestName([]);
    known = { author: author.value, name };
  }
  return known;
}

/** One that is not taken, if there is any left. */
export function guestName(taken: readonly string[]): string {
  const free = birds.filter((bird) => !taken.includes(guest + bird));
  return guest + (free[Math.floor(Math.random() * free.length)] ?? birds[0]);
}

export function isGuest(name: string): boolean {
  return name.startsWith(guest);
}

/** One or two letters for a badge. A guest goes by their bird. */
export function initialsOf(name: string): string {
  const words = (isGuest(name) ? name.slice(guest.length) : name).trim().split(/\s+/);
  const [first = "", second = ""] = words.map((word) => [...word][0]);
  return (first + second).toUpperCase();
}
