import type { Editor } from "../state/editor";

/** Moves everything that animates on by one frame, before it is drawn. It says what needs a further frame. */
export function advanceFrame({ trains, rideCameras, following, collaborators }: Editor, seconds: number) {
  // The trains move first, so that a camera which rides with one is never a frame behind it.
  trains.advance();
  const isCatchingUp = following.advance(seconds);
  const isSettling = rideCameras.riding && rideCameras.follow(seconds);
  return { cameraIsMoving: isCatchingUp || isSettling, cursorsAreMoving: collaborators.animateCursors(seconds) };
}
