import type { Editor } from "../../../editor/state/editor";
import { type Board, debugInk } from "./board";
import { steady } from "./train";

const color = debugInk.net;

/** Is this browser drifting from the server? The ring is the server's head, and the dot the browser's for that moment. */
export function debugNet(board: Board, { replica, driftMeter, units }: Editor): void {
  const trip = driftMeter.roundTrip.value;
  for (const { train, state } of replica.trains.all) {
    const { curve } = train.track;
    const head = curve.positionAt(state.head);
    const measured = driftMeter.driftOf(train.id);
    if (!measured) {
      board.label(head, color, "Net", () => "waiting for the server's frames");
      continue;
    }

    const { server, client, drift } = measured;
    const ring = board.pen.see(curve.positionAt(server));
    board.pen.discs(ring ? [ring] : [], 9, { stroke: { color, width: 2.5 } });
    board.dots([curve.positionAt(client)], color);

    const rounded = Math.round(drift * 10) / 10 + 0;
    board.label(head, color, `Drift ${rounded > 0 ? "+" : ""}${rounded.toFixed(1)} cm`, () => {
      const roundTrip = trip === undefined ? "" : ` · round trip ${Math.round(trip * 1000)} ms`;
      return `server ${steady(server, units)} · client ${steady(client, units)}${roundTrip}`;
    });
  }
}
