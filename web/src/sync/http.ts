// What does not go over the socket: files, the history and share links.

/** What the server found an upload to be. Only an image has a width and a height. */
export interface Upload {
  readonly hash: string;
  readonly content: "model" | "image" | "sound";
  readonly width?: number;
  readonly height?: number;
}

export type Purpose = Upload["content"] | "backdrop";

/** How a transfer says how far it has got, from 0 to 1, and is told to stop. */
export interface Watch {
  readonly signal?: AbortSignal;
  progress?(share: number): void;
}

export function routeOf(layoutId: string, path?: string): string {
  return `/api/layouts/${encodeURIComponent(layoutId)}${path ? `/${path}` : ""}`;
}

export function socketAddress(route: string): string {
  return new URL(route, location.href).href.replace(/^http/, "ws");
}

/** Sends JSON, if there is a body, and gives the JSON that comes back. */
export async function ask<T>(method: string, route: string, body?: object, watch: Watch = {}): Promise<T> {
  const { file } = await request(method, route, body && new Blob([JSON.stringify(body)]), watch);
  return JSON.parse((await file.text()) || "null") as T;
}

/** Posts a file, and gives the JSON that comes back. */
export async function send<T>(route: string, file: Blob, watch: Watch): Promise<T> {
  return JSON.parse(await (await request("POST", route, file, watch)).file.text()) as T;
}

export function upload(layoutId: string, file: Blob, purpose: Purpose, watch: Watch): Promise<Upload> {
  return send(routeOf(layoutId, `assets?as=${purpose}`), file, watch);
}

export interface Download {
  readonly file: Blob;
  /** The Content-Disposition header. */
  readonly disposition: string;
}

export function download(route: string, watch: Watch = {}): Promise<Download> {
  return request("GET", route, undefined, watch);
}

export function causeOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** It uses XMLHttpRequest, since fetch cannot report the progress of an upload. */
function request(
  method: string,
  route: string,
  body: Blob | undefined,
  { signal, progress }: Watch,
): Promise<Download> {
  return new Promise((resolve, reject) => {
    const exchange = new XMLHttpRequest();
    exchange.open(method, route);
    exchange.responseType = "blob";
    (body ? exchange.upload : exchange).addEventListener("progress", (event) => {
      const { loaded, total } = event as ProgressEvent;
      progress?.(total > 0 ? loaded / total : 0);
    });
    exchange.addEventListener("load", async () => {
      const reply = exchange.response as Blob;
      if (exchange.status < 300) {
        resolve({ file: reply, disposition: exchange.getResponseHeader("Content-Disposition") ?? "" });
      } else {
        reject(new Error(messageIn(await reply.text()) ?? `the server answered ${exchange.status}`));
      }
    });
    exchange.addEventListener("error", () => reject(new Error("the server cannot be reached")));
    exchange.addEventListener("abort", () => reject(new Error("it was cancelled")));
    signal?.addEventListener("abort", () => exchange.abort());
    exchange.send(body);
  });
}

/** A proxy may answer in the server's place, and not in JSON. */
function messageIn(text: string): string | undefined {
  try {
    return (JSON.parse(text) as { error: { message: string } }).error.message;
  } catch {
    return undefined;
  }
}
