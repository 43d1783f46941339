import { newId } from "../core/document/key";
import { browserStorage } from "../editor/state/local-storage";
import { identity } from "../editor/team/identity";
import type { Dial } from "../sync/connection";
import { routeOf, socketAddress } from "../sync/http";
import { Journal } from "../sync/journal";
import { Replica } from "../sync/replica";

/** In milliseconds. */
const probeTimeout = 2000;

const localNow = () => performance.now() / 1000;

/** Opens a live copy of a layout, as a person whom the others can see. */
export function connect(layoutId: string): Replica {
  const { author, name } = identity();
  const client = newId();
  const dial: Dial = (events) => dialer(layoutId, { author, client, name: name.value, findings: "" })(events);
  return new Replica({ author, client, dial, localNow, journal: new Journal(browserStorage(), layoutId) });
}

/** Opens a live copy that nobody sees and that sends nothing. */
export function connectReadOnly(layoutId: string): Replica {
  const journal = new Journal(undefined, layoutId);
  return new Replica({ author: newId(), client: newId(), dial: dialer(layoutId, {}), localNow, journal });
}

export function dialer(layoutId: string, query: Record<string, string>): Dial {
  return (events) => {
    const socket = new WebSocket(socketAddress(`${routeOf(layoutId, "live")}?${new URLSearchParams(query)}`));
    let hasOpened = false;
    socket.addEventListener("open", () => {
      hasOpened = true;
    });
    socket.addEventListener("message", (event) => events.message(String(event.data)));
    socket.addEventListener("close", async () => {
      const error = hasOpened ? undefined : await whyRefused(layoutId);
      if (error) {
        events.message(JSON.stringify({ type: "error", error }));
      }
      events.close();
    });
    return {
      // The close event comes a while after the closing starts. A browser drops what is sent between, and logs an error.
      send: (text) => socket.readyState < WebSocket.CLOSING && socket.send(text),
      close: () => socket.close(),
    };
  };
}

/** A browser hides why a handshake failed, so this asks over HTTP whether the layout or the right to it is gone. */
async function whyRefused(layoutId: string): Promise<unknown> {
  try {
    const response = await fetch(routeOf(layoutId), { signal: AbortSignal.timeout(probeTimeout) });
    return ((await response.json()) as { error?: unknown }).error;
  } catch {
    return undefined;
  }
}
