import * as shared from "./colors.generated";

/** The colours of the world. It is pale and quiet, so that the line and its handles stand out. */
export const palette = {
  zenith: "#6f9fd8",
  horizon: "#ccd9e6",
  ground: "#87929f",
  block: "#d9dbdf",
  railTop: shared.railTopColor,
  railSide: shared.railSideColor,
  grindRail: shared.grindRailColor,
  grindStripe: shared.grindStripeColor,
  cratePlank: "#e0b57c",
  cratePlankDark: "#d4a568",
  crateBatten: "#b07b45",
  crateRail: "#a46f3c",
  crateGap: "#5b3d22",
  pylon: shared.pylonColor,
  deck: shared.deckColor,
  deckEdge: shared.deckEdgeColor,
  roof: shared.roofColor,
  wagon: shared.wagonColor,
  cabinFloor: "#59616d",
  glass: shared.glassColor,
  gear: shared.gearColor,
  ghost: "#5fd8f0",
} as const;
