/** The colours of the world. It is pale and quiet, so that the line and its handles stand out. */
export const palette = {
  zenith: "#6f9fd8",
  horizon: "#ccd9e6",
  ground: "#87929f",
  block: "#d9dbdf",
  railTop: "#45cde6",
  railSide: "#2b323c",
  pylon: "#d0d5dc",
  deck: "#e3e6ea",
  deckEdge: "#4b5563",
  roof: "#aab4c2",
  wagon: "#f6f7f9",
  cabinFloor: "#59616d",
  glass: "#161d27",
  gear: "#333a45",
  ghost: "#5fd8f0",
} as const;
