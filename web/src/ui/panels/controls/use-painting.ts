import { effect, type Signal } from "@preact/signals";
import type { RefObject } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { PointerStateMachine } from "../../../editor/tools/pointer-state";
import { Pen } from "../../../render/overlay/pen";
import { useEditor } from "../context";
import { type Size, useSize } from "./use-size";

/**
 * A canvas for a hand to work on, which is told its size. It is painted again when
 * that changes, or any signal that `paint` has read. Later renders' `paint` is not used.
 */
export function usePainting(
  hand: PointerStateMachine<unknown> & { readonly size: Signal<Size> },
  paint: (pen: Pen) => void,
): RefObject<HTMLCanvasElement | null> {
  const { camera } = useEditor();
  const canvas = useRef<HTMLCanvasElement>(null);
  const painter = useRef(paint);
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
    const pen = new Pen(context, camera);
    return effect(() => painter.current(pen));
  }, [camera, hand, size]);

  useLayoutEffect(
    () => hand.target.subscribe((grab) => canvas.current?.style.setProperty("cursor", grab?.cursor ?? "")),
    [hand],
  );
  return canvas;
}
