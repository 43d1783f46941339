import { computed, effect, untracked } from "@preact/signals";
import type { Backdrop, Config, Train } from "../../core/document/records.generated";
import { isHash } from "../../editor/level/assets";
import type { Editor } from "../../editor/state/editor";
import { errorMessage } from "../../sync/http";
import { lazyImport } from "../../sync/lazy-import";
import { loadImage } from "./load-image";
import { dispose, type LoadedAsset } from "./loaded-asset";

/** An upload that the layout uses, and the name for it in an error message. */
interface AssetRequest {
  readonly content: Backdrop["content"];
  readonly name: string;
}

interface Entry {
  readonly stop: AbortController;
  loaded?: LoadedAsset;
}

/** Loads each model and image that the layout uses, frees it afterwards, and reports its status to the editor. */
export class AssetLoader {
  private readonly entries = new Map<string, Entry>();

  constructor(private readonly editor: Editor) {
    const { assets } = editor.level;
    // These lists keep their identity through a drag, which therefore does no work here.
    const backdrops = computed(() => editor.layout.backdrops);
    const trains = computed(() => editor.layout.trains);
    const configs = computed(() => editor.layout.configs);
    effect(() => {
      const requests = requestsOf(backdrops.value, [...configs.value, ...trains.value]);
      assets.retries.value;
      untracked(() => this.loadAndFree(requests));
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

  get(hash: string): LoadedAsset | undefined {
    return this.entries.get(hash)?.loaded;
  }

  private loadAndFree(requests: ReadonlyMap<string, AssetRequest>): void {
    const { assets } = this.editor.level;
    for (const [hash, { stop, loaded }] of this.entries) {
      if (!requests.has(hash) || !assets.statuses.value.has(hash)) {
        this.entries.delete(hash);
        assets.report(hash, undefined);
        stop.abort();
        if (loaded) {
          dispose(loaded);
        }
      }
    }
    for (const [hash, request] of requests) {
      if (!this.entries.has(hash)) {
        void this.load(hash, request);
      }
    }
  }

  private async load(hash: string, { content, name }: AssetRequest): Promise<void> {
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

async function loadModel(file: Blob): Promise<LoadedAsset> {
  const loader = await lazyImport(import("./load-glb"));
  return loader.loadModel(file);
}

function requestsOf(backdrops: readonly Backdrop[], owners: readonly (Config | Train)[]): Map<string, AssetRequest> {
  const requests = new Map<string, AssetRequest>();
  for (const { name, wagons } of owners) {
    for (const { mesh } of wagons.filter((wagon) => isHash(wagon.mesh))) {
      requests.set(mesh, { content: "model", name: `A wagon of “${name}”` });
    }
  }
  for (const { asset, content, name } of backdrops) {
    requests.set(asset, { content, name: `“${name}”` });
  }
  return requests;
}

function refreshCount({ replica }: Editor): number {
  return replica.trains.all.reduce((sum, { refreshes }) => sum + refreshes, 0);
}
