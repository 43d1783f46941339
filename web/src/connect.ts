import { newId } from "./document/key";
import { remembered } from "./editing/storage";
import { routeOf } from "./sync/http";
import type { Dial } from "./sync/link";
import { Replica } from "./sync/replica";

/** Opens a live copy of a layout from the server that served this page. */
export function connect(layoutId: string): Replica {
  const author = remembered("author", "");
  author.value ||= newId();
  const identity = { author: author.value, client: newId() };
  return new Replica(dialer(layoutId, identity), identity, () => performance.now() / 1000);
}

export function dialer(layoutId: string, query: Record<string, string>): Dial {
  const address = new URL(routeOf(layoutId, "live"), location.href);
  address.protocol = location.protocol === "https:" ? "wss:" : "ws:";
  address.search = new URLSearchParams(query).toString();

  return (events) => {
    const socket = new WebSocket(address);
    socket.addEventListener("message", (event) => events.message(String(event.data)));
    socket.addEventListener("close", () => events.close());
    return socket;
  };
}
