import type { Signal } from "@preact/signals";
import { newId } from "../../core/document/key";
import { remembered, sharedByTabs } from "../state/local-storage";

/** As the server allows. */
export const longestName = 40;

const birds = "Heron Swift Finch Wren Lark Crane Puffin Plover Kestrel Magpie Osprey Tern Ibis Raven Egret Kiwi".split(
  " ",
);
const guest = "Guest ";

export interface Identity {
  /** This browser, whose changes its undo takes back. */
  readonly author: string;
  /** What the others call whoever uses it. */
  readonly name: Signal<string>;
}

let known: Identity | undefined;

export function identity(): Identity {
  if (!known) {
    const [author, name] = [remembered("author", ""), sharedByTabs("name")];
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
