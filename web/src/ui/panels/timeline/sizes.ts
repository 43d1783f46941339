// Where the parts of the timeline lie, in pixels. The canvas and the captions beside it both go by these.

export const legsHeight = 24;
export const markersHeight = 18;
export const scaleHeight = 20;
export const minGraphHeight = 34;
