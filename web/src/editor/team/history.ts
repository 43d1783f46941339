import { batch, signal } from "@preact/signals";
import { findRecord, type Key, type Kind } from "../../core/document/key";
import type { Layout } from "../../core/document/records.generated";
import { formatCount } from "../../core/format/plurals";
import { errorMessage, requestJson, routeOf } from "../../sync/http";
import type { HistoryPage, Moment, Touched } from "../../sync/messages.generated";
import type { Editor } from "../state/editor";

/** The layout's past: the list of its moments, and the one that is being looked at. */
export class History {
  readonly open = signal(false);
  readonly namedOnly = signal(false);
  readonly page = signal<HistoryPage | undefined>(undefined);
  readonly problem = signal<string | undefined>(undefined);
  /** The moment that the viewport shows in place of the present. */
  readonly shown = signal<Moment | undefined>(undefined);

  /** These count requests, so that a slow answer does not overwrite a later one. */
  private listings = 0;
  private previews = 0;

  constructor(
    private readonly editor: Editor,
    private readonly request = requestJson,
  ) {}

  /** The route of something that belongs to the layout as it is shown. */
  routeOf(path: string): string {
    const moment = this.shown.peek();
    return routeOf(this.editor.id, moment ? `history/${moment.revision}/${path}` : path);
  }

  close(): void {
    batch(() => {
      this.open.value = false;
      this.page.value = undefined;
      this.leave();
    });
  }

  /** Reads the list again, as far back as it has been read, or a page further. */
  async list(further = false): Promise<void> {
    const listing = ++this.listings;
    const oldest = this.page.peek()?.moments.at(-1)?.revision ?? Number.POSITIVE_INFINITY;
    const reach = further ? oldest - 1 : oldest;
    try {
      let page = await this.pageBefore(undefined);
      for (let last = page.moments.at(-1); page.more && last && last.revision > reach; last = page.moments.at(-1)) {
        const { moments, more } = await this.pageBefore(last.revision);
        page = { moments: [...page.moments, ...moments], more };
      }
      if (listing === this.listings) {
        this.page.value = page;
        this.problem.value = undefined;
      }
    } catch (error) {
      this.problem.value = errorMessage(error);
    }
  }

  async preview(moment: Moment): Promise<void> {
    const { replica, tools, selection, notices, id } = this.editor;
    const preview = ++this.previews;
    try {
      const { layout } = await this.request<{ layout: Layout }>("GET", routeOf(id, `history/${moment.revision}`));
      if (preview !== this.previews) {
        return;
      }
      batch(() => {
        tools.use("move");
        tools.shapeForm.close();
        this.shown.value = moment;
        replica.preview(layout);
        selection.set(moment.records === moment.touched?.length ? moment.touched.flatMap(keysOf) : []);
      });
    } catch (error) {
      notices.show(`That moment cannot be shown: ${errorMessage(error)}`, "problem");
    }
  }

  /** Goes back to the present. */
  leave(): void {
    this.previews += 1;
    if (this.shown.value) {
      batch(() => {
        this.shown.value = undefined;
        this.editor.replica.preview(undefined);
      });
    }
  }

  async rename(moment: Moment, name: string): Promise<void> {
    const reply = await this.editor.run({ type: "nameMoment", revision: moment.revision, name });
    if (reply && this.shown.value?.revision === moment.revision) {
      this.shown.value = { ...moment, name: name || undefined };
    }
  }

  async restore({ revision, name, time }: Moment): Promise<void> {
    const maxName = 100;
    const what = name ? `“${[...name].slice(0, maxName).join("")}”` : "an earlier version";
    const reply = await this.editor.run({ type: "restore", revision, label: `Restore ${what}` });
    if (reply) {
      this.leave();
    }
    // A message says that nothing has changed, and then there is nothing to undo.
    if (reply && !reply.message) {
      this.editor.notices.show(`Restored the layout as it was on ${dateAndTime(time)}. Undo takes that back`);
    }
  }

  async copy({ revision }: Moment): Promise<void> {
    const { notices, id } = this.editor;
    try {
      const copy = await this.request<{ id: string; name: string }>("POST", routeOf(id, `history/${revision}/copy`));
      notices.showLink(`Copied to the new layout “${copy.name}”`, { label: "Open it", href: `/layouts/${copy.id}` });
    } catch (error) {
      notices.show(`Nothing was copied: ${errorMessage(error)}`, "problem");
    }
  }

  /** What a moment changed, such as "Market, Docks and 3 more". */
  subjectOf({ touched = [], records }: Moment): string {
    const names = new Set(touched.map((record) => this.nameOf(record, records === 1)));
    const rest = records - touched.length;
    if (touched.length === 0) {
      return records > 0 ? formatCount(records, "thing") : "";
    }
    return [...names].join(", ") + (rest > 0 ? ` and ${rest} more` : "");
  }

  private nameOf(touched: Touched, isAlone: boolean): string {
    const { present } = this.editor.replica;
    const [key] = keysOf(touched);
    if (key?.kind === "point") {
      const track = present.track(key.track ?? "");
      const index = isAlone ? track?.pointIndex(key.id) : undefined;
      return (index === undefined ? "" : `Point ${index} of `) + (track?.record.name ?? "a track");
    }
    const record = key && findRecord(present.layout, key);
    const presentName = record && "name" in record ? record.name : undefined;
    const unnamed = touched.kind === "layout" ? "the layout" : `a ${touched.kind}`;
    return touched.name ?? presentName ?? unnamed;
  }

  private pageBefore(revision: number | undefined): Promise<HistoryPage> {
    const query = new URLSearchParams(this.namedOnly.peek() ? { named: "" } : {});
    if (revision !== undefined) {
      query.set("before", String(revision));
    }
    return this.request("GET", routeOf(this.editor.id, `history?${query}`));
  }
}

function keysOf({ kind, track, id }: Touched): Key[] {
  return kind === "layout" || id === undefined ? [] : [{ kind: kind as Kind, id, ...(track && { track }) }];
}

export function dateAndTime(time: string): string {
  return new Date(time).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
}
