import { remembered } from "./storage";

/** How this designer likes things. None of it is part of a layout. */
export class Preferences {
  readonly lengthUnit = remembered("lengthUnit", "m");
  readonly speedUnit = remembered("speedUnit", "km/h");
  /** How high above the ground new points are drawn, in centimetres. */
  readonly drawHeight = remembered("drawHeight", 1000);

  readonly showGround = remembered("showGround", true);
  readonly showPylons = remembered("showPylons", true);
  readonly showPlatforms = remembered("showPlatforms", true);

  readonly showOutliner = remembered("showOutliner", true);
  readonly showDetails = remembered("showDetails", true);
  /** In pixels. */
  readonly outlinerWidth = remembered("outlinerWidth", 232);
  readonly detailsWidth = remembered("detailsWidth", 304);
}
