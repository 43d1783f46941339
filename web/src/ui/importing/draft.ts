import { batch, signal } from "@preact/signals";
import { errorMessage, postFile, routeOf } from "../../sync/http";
import type { Ack, ImportPreview, ImportSettings } from "../../sync/messages.generated";

/** The layout that is open, which an import can be added to. */
export interface Host {
  readonly id: string;
  readonly author: string;
  readonly authorName: string;
  readonly hasTrain: boolean;
  /** Whether this person may make a new layout too. */
  readonly isOwner: boolean;
  added(reply: Pick<Ack, "created" | "message" | "warnings">): void;
}

export interface Wishes extends ImportSettings {
  readonly train: boolean;
}

/** A file on its way in: what is asked of it, and what the server makes of that. Nothing is stored until it is confirmed. */
export class ImportDraft {
  readonly wishes;
  /** Of a new layout. */
  readonly name = signal("");
  /** The last that could be had. With a problem, it is of earlier wishes. */
  readonly preview = signal<ImportPreview | undefined>(undefined);
  readonly problem = signal<string | undefined>(undefined);
  /** How much of the file has been sent, from 0 to 1, while the server is being asked. */
  readonly progress = signal<number | undefined>(undefined);
  readonly isStoring = signal(false);

  private asking = new AbortController();

  /** Text that was pasted has no name. */
  constructor(
    readonly file: Blob & { readonly name?: string },
    readonly host?: Host,
  ) {
    this.wishes = signal<Wishes>({ train: !host?.hasTrain });
    void this.look();
  }

  /** It does not wait for the preview of a new wish, since the press that confirms may be what ended its typing. */
  get isReady(): boolean {
    const isRefused = this.problem.value !== undefined && this.progress.value === undefined;
    return this.preview.value !== undefined && !isRefused && !this.isStoring.value;
  }

  wish(changes: Partial<Wishes>): void {
    this.wishes.value = { ...this.wishes.value, ...changes };
    void this.look();
  }

  cancel(): void {
    this.asking.abort();
  }

  /** Gives the new layout's id, unless that failed. */
  async create(): Promise<string | undefined> {
    return (await this.store<{ id: string }>("/api/layouts", { name: this.name.value.trim() }))?.id;
  }

  /** Says whether it went well. */
  async add({ id, author, authorName, added }: Host): Promise<boolean> {
    const reply = await this.store<Ack>(routeOf(id, "import"), { author, authorName });
    if (reply) {
      added(reply);
    }
    return reply !== undefined;
  }

  private async look(): Promise<void> {
    const route = this.host ? routeOf(this.host.id, "import") : "/api/layouts";
    const preview = await this.ask<ImportPreview>(route, { preview: "true" });
    if (preview) {
      batch(() => {
        this.name.value ||=
          (!preview.isLayout && this.file.name?.replace(/\.[^.]*$/, "").slice(0, 200)) || preview.name;
        this.preview.value = preview;
      });
    }
  }

  private async store<T>(route: string, query: Record<string, string>): Promise<T | undefined> {
    this.isStoring.value = true;
    const reply = await this.ask<T>(route, query);
    this.isStoring.value = false;
    return reply;
  }

  /** Takes the place of any request that is under way. */
  private async ask<T>(route: string, query: Record<string, string>): Promise<T | undefined> {
    this.cancel();
    this.asking = new AbortController();
    const { signal: stop } = this.asking;
    const wished = Object.entries(this.wishes.value).filter(([, value]) => value !== undefined);
    const search = new URLSearchParams([
      ...wished.map(([name, value]) => [name, String(value)]),
      ...Object.entries(query),
    ]);
    const progress = (share: number): void => {
      this.progress.value = share;
    };

    progress(0);
    const outcome = await postFile<T>(`${route}?${search}`, this.file, { signal: stop, progress }).then(
      (reply) => ({ reply, problem: undefined }),
      (error: unknown) => ({ reply: undefined, problem: errorMessage(error) }),
    );
    if (stop.aborted) {
      return undefined;
    }
    batch(() => {
      this.problem.value = outcome.problem;
      this.progress.value = undefined;
    });
    return outcome.reply;
  }
}
