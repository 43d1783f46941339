import { remembered } from "./local-storage";

/** How this designer likes things. None of it is part of a layout. */
export class Preferences {
  readonly lengthUnit = remembered("lengthUnit", "m");
  readonly speedUnit = remembered("speedUnit", "km/h");
  /** How high above the ground new points are drawn, in centimetres. */
  readonly drawHeight = remembered("drawHeight", 1000);
  /** How far above a surface a point is drawn or dropped, in centimetres. */
  readonly clearance = remembered("clearance", 1000);
  readonly insertKeepsShape = remembered("insertKeepsShape", false);

  readonly snap = remembered("snap", false);
  /** In centimetres. */
  readonly gridStep = remembered("gridStep", 100);
  /** In degrees. */
  readonly angleStep = remembered("angleStep", 15);

  /** Of exported samples, in centimetres. */
  readonly sampleSpacing = remembered("sampleSpacing", 100);

  readonly muted = remembered("muted", false);

  readonly thirdPerson = remembered("thirdPerson", false);
  readonly showPlayKeys = remembered("showPlayKeys", true);

  readonly showPylons = remembered("showPylons", true);
  readonly showPlatforms = remembered("showPlatforms", true);

  /** A channel's name, or "findings". */
  readonly colouring = remembered("colouring", "findings");
  /** The names of the channels that are graphed, with spaces between them. */
  readonly graphs = remembered("graphs", "speed sideways");
  readonly graphAxis = remembered("graphAxis", "time");

  readonly showOutliner = remembered("showOutliner", true);
  readonly showDetails = remembered("showDetails", true);
  readonly showFindings = remembered("showFindings", true);
  /** "timeline", "timetable" or "profile". With anything else, the panel is closed. */
  readonly bottomPanel = remembered("bottomPanel", "timeline");
  /** In pixels. */
  readonly outlinerWidth = remembered("outlinerWidth", 232);
  readonly detailsWidth = remembered("detailsWidth", 304);
  readonly bottomHeight = remembered("bottomHeight", 200);
}
