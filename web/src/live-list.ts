// Keeps the layout list as the server would draw it now.

import morphdom from "morphdom";
import { browserStorage } from "./editing/storage";
import { socketAddress } from "./sync/http";
import { Journal } from "./sync/journal";

// In milliseconds.
const retryDelay = 2000;
/** Keeps "5 minutes ago" true. */
const ageingInterval = 60_000;

let refreshes = 0;

export function keepListLive(): void {
  markUnsent(document);
  listen();
  setInterval(() => document.hidden || refresh(), ageingInterval);
}

function listen(): void {
  const socket = new WebSocket(socketAddress("/api/live"));
  socket.addEventListener("message", refresh);
  socket.addEventListener("close", () => setTimeout(listen, retryDelay));
}

async function refresh(): Promise<void> {
  const own = ++refreshes;
  const response = await fetch(location.href).catch(() => undefined);
  const html = await response?.text().catch(() => undefined);
  if (response?.status === 401) {
    location.reload();
  }
  if (!response?.ok || !html || own !== refreshes) {
    return;
  }

  const fresh = new DOMParser().parseFromString(html, "text/html");
  keepOrder(fresh);
  markUnsent(fresh);
  for (const id of ["undo", "list"]) {
    morph(document.getElementById(id), fresh.getElementById(id));
  }
  followShowcase(fresh);
}

/** Cards stay where they are while others edit, or a click could land on the wrong one's Delete. */
function keepOrder(fresh: Document): void {
  for (const { id } of document.querySelectorAll(".card")) {
    const card = fresh.getElementById(id);
    card?.parentElement?.append(card);
  }
}

/** The picture stays with its layout for as long as that is in the list. */
function followShowcase(fresh: Document): void {
  const showcase = document.querySelector<HTMLElement>(".showcase");
  const card = fresh.getElementById(`layout-${document.getElementById("showcase")?.dataset.layout}`);
  const title = showcase?.querySelector("h2");
  if (showcase && title) {
    showcase.hidden = !card;
    title.textContent = card?.querySelector("h2")?.textContent ?? "";
  }
}

function markUnsent(page: Document): void {
  for (const card of page.querySelectorAll<HTMLElement>(".card")) {
    const age = card.querySelector(".age");
    if (age && new Journal(browserStorage(), card.dataset.layout ?? "").size > 0) {
      age.textContent = "Open it to save the edits that wait in this browser";
      age.classList.add("unsent");
    }
  }
}

function morph(shown: HTMLElement | null, fresh: HTMLElement | null): void {
  if (shown && fresh) {
    morphdom(shown, fresh, {
      // What someone has opened, or is typing in, is theirs.
      onBeforeElUpdated: (from, to) => {
        to.toggleAttribute("open", from.hasAttribute("open"));
        return !from.matches(":popover-open") && !from.isEqualNode(to);
      },
    });
  }
}
