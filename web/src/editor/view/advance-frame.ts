import type { Editor } from "../state/editor";

/** Moves everything that animates on by one frame, before it is drawn. It says what needs a further frame. */
export function advanceFrame({ trains, cameras, following, company }: Editor, seconds: number) {
  // The trains move first, so that a camera which rides with one is never a frame behind it.
  trains.advance();
  const isCatchingUp = following.advance(seconds);
  const isSettling = cameras.riding && cameras.follow(seconds);
  return { cameraIsMoving: isCatchingUp || isSettling, cursorsAreMoving: company.glide(seconds) };
}
