export { copyText } from "./copy";
export { type Destination, paste, pastedBounds } from "./paste";
