import { computed, effect, untracked } from "@preact/signals";
import type { Backdrop, Layout } from "../../core/document/records.generated";
import { isHash } from "../../editor/level/assets";
import type { Editor } from "../../editor/state/editor";
import { errorMessage } from "../../sync/http";
import { lazyImport } from "../../sync/lazy-import";
import { loadImage } from "./image";
import { dispose, type Loaded } from "./loaded";

/** An upload that is wanted, and what to call it if it fails. */
interface Need {
  readonly content: Backdrop["content"];
  readonly name: string;
}

interface Entry {
  readonly stop: AbortController;
  loaded?: Loaded;
}

/** Loads each model and image that the layout uses, once, and frees it when the layout no longer does. */
export class Library {
  private readonly entries = new Map<string, Entry>();

  constructor(private readonly editor: Editor) {
    const { assets } = editor.level;
    // These lists keep their identity through a drag, which therefore does no work here.
    const backdrops = computed(() => editor.layout.backdrops);
    const trains = computed(() => editor.layout.trains);
    const configs = computed(() => editor.layout.configs);
    effect(() => {
      const needs = needsOf({ backdrops: backdrops.value, trains: trains.value, configs: configs.value });
      assets.retries.value;
      untracked(() => this.supply(needs));
    });

    // What failed may load once the server is back, or after Refresh Wagons.
    const isOffline = computed(() => editor.replica.status.value === "offline");
    const refreshes = computed(() => editor.replica.rideVersion.value && refreshCount(editor));
    effect(() => {
      refreshes.value;
      if (!isOffline.value) {
        untracked(() => assets.retry());
      }
    });
  }

  get(hash: string): Loaded | undefined {
    return this.entries.get(hash)?.loaded;
  }

  private supply(needs: ReadonlyMap<string, Need>): void {
    const { assets } = this.editor.level;
    for (const [hash, { stop, loaded }] of this.entries) {
      if (!needs.has(hash) || !assets.statuses.value.has(hash)) {
        this.entries.delete(hash);
        assets.report(hash, undefined);
        stop.abort();
        if (loaded) {
          dispose(loaded);
        }
      }
    }
    for (const [hash, need] of needs) {
      if (!this.entries.has(hash)) {
        void this.load(hash, need);
      }
    }
  }

  private async load(hash: string, { content, name }: Need): Promise<void> {
    const { notices, level } = this.editor;
    const entry: Entry = { stop: new AbortController() };
    const { signal } = entry.stop;
    const progress = (share: number) => level.assets.report(hash, { stage: "loading", name, share });
    this.entries.set(hash, entry);
    progress(0);

    try {
      const file = await this.editor.download(hash, { signal, progress });
      const loaded = content === "image" ? await loadImage(file) : await loadModel(file);
      signal.throwIfAborted();
      entry.loaded = loaded;
      level.assets.report(hash, { stage: "ready", geometry: loaded.solid });
    } catch (error) {
      if (!signal.aborted) {
        level.assets.report(hash, { stage: "failed", problem: errorMessage(error) });
        notices.show(`${name} cannot be shown: ${errorMessage(error)}`, "problem");
      }
    }
  }
}

async function loadModel(file: Blob): Promise<Loaded> {
  const loader = await lazyImport(import("./model"));
  return loader.loadModel(file);
}

function needsOf({ backdrops, trains, configs }: Pick<Layout, "backdrops" | "trains" | "configs">): Map<string, Need> {
  const needs = new Map<string, Need>();
  for (const { name, wagons } of [...configs, ...trains]) {
    for (const { mesh } of wagons.filter((wagon) => isHash(wagon.mesh))) {
      needs.set(mesh, { content: "model", name: `A wagon of “${name}”` });
    }
  }
  for (const { asset, content, name } of backdrops) {
    needs.set(asset, { content, name: `“${name}”` });
  }
  return needs;
}

function refreshCount({ replica }: Editor): number {
  return replica.trains.all.reduce((sum, { refreshes }) => sum + refreshes, 0);
}
