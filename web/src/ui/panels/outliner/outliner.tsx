import { computed, untracked, useSignal, useSignalEffect } from "@preact/signals";
import { ChevronDown, ChevronRight, Plus, Spline } from "lucide";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { keyText } from "../../../core/document/key";
import { clamp } from "../../../core/math/clamp";
import { perform } from "../../../editor/actions/action";
import { addActions } from "../../../editor/actions/add";
import { fileActions } from "../../../editor/actions/files";
import { levelActions } from "../../../editor/actions/level";
import { networkActions } from "../../../editor/actions/network";
import { menuToolActions, toolActions } from "../../../editor/actions/tools";
import { viewActions } from "../../../editor/actions/view";
import { Icon } from "../controls/icon";
import { Menu } from "../controls/menu";
import { useDerived } from "../controls/use-derived";
import { useSize } from "../controls/use-size";
import { useEditor } from "../editor-context";
import { captionOf } from "./caption";
import type { Entry } from "./entries";
import { Tree } from "./tree";

/** As in editor.css. */
const lineHeight = 28;
const spareLines = 4;
/** A small layout is listed whole in any window, for a screen reader and for the browser's search. */
const minLines = 16;

const { draw, station, zone, marker, block } = toolActions;
const additions = [
  [draw, station, zone, marker, menuToolActions.gate, block, menuToolActions.crate, menuToolActions.note],
  [addActions.train, addActions.config, addActions.zone, addActions.marker, addActions.gate, addActions.block],
  [networkActions.passingLoop, networkActions.siding],
  [levelActions.importLine, fileActions.replace, levelActions.addBackdrop, levelActions.addFolder],
];

/** Everything in the layout. Only the lines in view are drawn, so a track may have any number of points. */
export function Outliner() {
  const editor = useEditor();
  const tree = useMemo(() => new Tree(editor), [editor]);
  const scroller = useRef<HTMLDivElement>(null);
  const scrolled = useSignal(0);
  const { height } = useSize(scroller);

  useSignalEffect(() => {
    if (editor.selection.active) {
      untracked(() => tree.reveal());
    }
  });
  const cursor = tree.cursor.value;
  useLayoutEffect(() => {
    const element = scroller.current;
    const top = cursor * lineHeight;
    element?.scrollTo({ top: clamp(element.scrollTop, top + lineHeight - element.clientHeight, top) });
  }, [cursor]);

  const entries = tree.entries.value;
  const first = Math.max(Math.floor(scrolled.value / lineHeight) - spareLines, 0);
  const shown = entries.slice(first, first + Math.max(Math.ceil(height / lineHeight) + 2 * spareLines, minLines));
  const cursorIsShown = cursor >= first && cursor < first + shown.length;

  return (
    <>
      <header class="panel-header">
        <h2>Outliner</h2>
        <Menu label="Add" icon={Plus} groups={additions} class="quiet-button" />
      </header>
      <div
        ref={scroller}
        class="tree"
        role="tree"
        tabIndex={0}
        aria-label="Outliner"
        aria-multiselectable
        aria-activedescendant={cursorIsShown ? `entry-${cursor}` : undefined}
        onScroll={(event) => {
          scrolled.value = event.currentTarget.scrollTop;
        }}
        onKeyDown={(event) => tree.press(event.key, event) && event.preventDefault()}
      >
        <div style={{ height: `${entries.length * lineHeight}px`, paddingTop: `${first * lineHeight}px` }}>
          {shown.map((entry, i) => (
            <Line key={entry.key ? keyText(entry.key) : entry.fold} entry={entry} index={first + i} tree={tree} />
          ))}
        </div>
      </div>
    </>
  );
}

function Line({ entry, index, tree }: { entry: Entry; index: number; tree: Tree }) {
  const editor = useEditor();
  const { key, level, fold, open } = entry;
  const whole = computed(() => key && captionOf(key, editor));
  // A drag changes every distance that is listed, so the note is set with no redraw.
  const note = computed(() => (whole.value ? whole.value.note : !open && entry.count));
  const caption = useDerived(() => whole.value && { ...whole.value, note: undefined });
  const swatch = caption?.swatch ?? entry.color;
  const icon = caption?.icon ?? (level > 1 && Spline);

  const press = (event: MouseEvent) => {
    const onArrow = event.target instanceof Element && event.target.closest(".fold") !== null;
    if (onArrow || !key) {
      tree.fold(fold, !open);
    } else {
      tree.choose(index, event);
    }
  };

  return (
    // biome-ignore lint/a11y/useFocusableInteractive lint/a11y/useKeyWithClickEvents: the tree holds the focus and the keys
    <div
      id={`entry-${index}`}
      role="treeitem"
      class={`entry level-${level}${tree.cursor.value === index ? " cursor" : ""}`}
      aria-level={level}
      aria-expanded={open}
      aria-selected={key && editor.selection.has(key)}
      onClick={press}
      onDblClick={() => key && editor.selection.has(key) && perform(viewActions.frameSelection, editor)}
    >
      <span class={fold ? "fold" : "no-fold"}>{fold && <Icon shape={open ? ChevronDown : ChevronRight} />}</span>
      {swatch ? <span class="track-swatch" style={{ background: swatch }} /> : icon && <Icon shape={icon} />}
      <span class="name">{caption?.name ?? entry.heading}</span>
      <span class={caption?.warning ? "note warning" : "note"}>{note}</span>
    </div>
  );
}
