import { effect } from "@preact/signals";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { shapeActions } from "../../actions/shape";
import { viewActions } from "../../actions/view";
import { Pen } from "../../overlay/pen";
import { ProfileHand } from "../../tools/profile";
import { useEditor } from "../context";
import { ActionButton, CloseButton } from "../controls/button";
import { pointerOn, useHand } from "../controls/use-hand";
import { useSize } from "../controls/use-size";
import { drawProfile } from "./draw";

const zoomPerPixel = 0.002;

/** The height profile of the track that the selection is on. */
export function Profile() {
  const editor = useEditor();
  const hand = useMemo(() => new ProfileHand(editor), [editor]);
  const canvas = useRef<HTMLCanvasElement>(null);
  const size = useSize(canvas);

  useLayoutEffect(() => {
    const context = canvas.current?.getContext("2d");
    if (!context || size.width === 0) {
      return undefined;
    }
    context.canvas.width = Math.round(size.width * devicePixelRatio);
    context.canvas.height = Math.round(size.height * devicePixelRatio);
    context.scale(devicePixelRatio, devicePixelRatio);
    hand.size.value = size;
    const pen = new Pen(context, editor.camera);
    return effect(() => {
      drawProfile(pen, hand, editor);
      context.canvas.style.cursor = hand.grab.value?.cursor ?? "";
    });
  }, [editor, hand, size]);

  const wheel = (event: WheelEvent & { currentTarget: Element }) => {
    event.preventDefault();
    const [slide, zoom] = event.shiftKey ? [event.deltaX + event.deltaY, 0] : [event.deltaX, event.deltaY];
    hand.zoom(Math.exp(zoom * zoomPerPixel), pointerOn(event), slide);
  };

  return (
    <>
      <header class="panel-header">
        <Title />
        <small>{editor.locked ? "" : "Drag points up and down · "}Wheel to zoom</small>
        <ActionButton action={shapeActions.evenGrade} class="quiet-button" />
        <CloseButton toggle={viewActions.profile} />
      </header>
      <div class="graph">
        <canvas ref={canvas} role="img" aria-label="Height against distance" onWheel={wheel} {...useHand(hand)} />
      </div>
    </>
  );
}

function Title() {
  const name = useEditor().activeTrack?.record.name;
  return <h2>{name ? `${name} · Height` : "Height"}</h2>;
}
