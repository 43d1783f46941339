export { copyText, keysToCut } from "./copy";
export { type Destination, paste, pastedBounds } from "./paste";
