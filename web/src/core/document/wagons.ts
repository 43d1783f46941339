import type { Wagon } from "./records.generated";

export type KeyedWagon = Wagon & { readonly key: string };

function impliedKey(index: number): string {
  return String(index + 1);
}

/** Spells out the keys that wagons have by their places, so that each keeps its own when the list is rearranged. */
export function withKeys(wagons: readonly Wagon[]): KeyedWagon[] {
  const taken = new Set<string>();
  return wagons.map((wagon, i) => {
    let key = wagon.key ?? impliedKey(i);
    // A program that copies a wagon copies its key too. The server's merge picks the same one in its place.
    for (let next = i; taken.has(key); next++) {
      key = impliedKey(next);
    }
    taken.add(key);
    return { ...wagon, key };
  });
}

/** Some wagons as the server keeps them. */
export function withoutImpliedKeys(wagons: readonly Wagon[]): Wagon[] {
  return wagons.map(({ key, ...wagon }, i) => (key === undefined || key === impliedKey(i) ? wagon : { ...wagon, key }));
}

/** Some wagons as a file has them. */
export function withoutKeys(wagons: readonly Wagon[]): Wagon[] {
  return wagons.map(({ key: _, ...wagon }) => wagon);
}

/** The list with one wagon changed, wherever it now is. Undefined if that wagon is gone. */
export function withWagon(wagons: readonly Wagon[], key: string, change: (wagon: Wagon) => Wagon): Wagon[] | undefined {
  const index = withKeys(wagons).findIndex((wagon) => wagon.key === key);
  const wagon = wagons[index];
  return wagon && wagons.with(index, change(wagon));
}
