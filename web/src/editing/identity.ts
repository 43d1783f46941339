import type { Signal } from "@preact/signals";
import { newId } from "../document/key";
import { remembered } from "./storage";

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
    const [author, name] = [remembered("author", ""), remembered("name", "")];
    author.value ||= newId();
    name.value ||= guest + birds[Math.floor(Math.random() * birds.length)];
    known = { author: author.value, name };
  }
  return known;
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
