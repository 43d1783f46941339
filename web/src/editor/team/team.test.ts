import { afterEach, beforeEach, describe, expect, test, vi } from "vitest";
import { pointKey } from "../../core/document/key";
import { remove, set } from "../../core/document/op";
import { layoutThrough } from "../../sync/testing/fake-server";
import { whyBlocked } from "../actions/action";
import { allActions } from "../actions/action-groups";
import { bend, Desk, expectNear } from "../testing/test-editor";
import { deskWithRide } from "../testing/test-ride";
import { History } from "./history";

beforeEach(() => vi.useFakeTimers());
afterEach(() => vi.useRealTimers());

function hear({ server }, presence) {
  server.broadcast({ type: "presence", id: "bob", name: "Bob", role: "edit", color: 1, ...presence });
  server.deliverAll();
}

/** What the desk has told the others since this was last asked. */
function told({ server }) {
  vi.advanceTimersByTime(60);
  server.deliverAll();
  return server.connections[0].presences.splice(0);
}

describe("presence", () => {
  test("is sent only when someone is there, at most every 50 ms, and with the selection only as it changes", () => {
    const desk = new Desk();
    desk.editor.company.introduce();
    told(desk);
    desk.click(bend[1]);
    expect(told(desk)).toEqual([]);

    hear(desk, {});
    expect(told(desk)).toMatchObject([{ cursor: bend[1], selection: [{ kind: "point", track: "t", id: "p1" }] }]);
    desk.move(bend[0]);
    const [moved, ...others] = told(desk);
    expect([moved.cursor, moved.selection, others]).toEqual([bend[0], undefined, []]);
    expect(told(desk)).toEqual([]);
  });

  test("of a huge selection stays within the server's limit", () => {
    const desk = new Desk(layoutThrough(Array.from({ length: 5000 }, (_, i) => [i * 100, 0, 0])));
    desk.editor.company.introduce();
    hear(desk, {});
    const [presence] = told(desk.press("Ctrl+A"));
    expect(presence.selection.length).toBeGreaterThan(300);
    expect(JSON.stringify(presence).length).toBeLessThan(64 * 1024);
  });

  test("keeps another's selection until it changes, less the kinds that this version does not know", () => {
    const desk = new Desk();
    const point = { kind: "point", track: "t", id: "p1" };
    hear(desk, { selection: [point, { kind: "constructor", id: "x" }] });
    hear(desk, { cursor: [1, 2, 3] });
    const { company } = desk.editor;
    expect(company.selectionOf(company.others[0])).toEqual([point]);
  });
});

describe("following", () => {
  const camera = { target: [5000, 200, 0], yaw: 1, pitch: -0.5, distance: 3000, orthographic: false };

  test("glides to their camera and comes to rest, and Esc gives it back", () => {
    const desk = new Desk();
    const { following } = desk.editor;
    hear(desk, { camera });
    following.start("bob");

    let frames = 0;
    while (following.advance(1 / 60) && frames < 1000) {
      frames++;
    }
    expect(frames).toBeGreaterThan(10);
    expect(frames).toBeLessThan(120);
    expect(desk.editor.camera.viewpoint).toMatchObject(camera);

    desk.press("Escape");
    hear(desk, { camera: { ...camera, yaw: 2 } });
    following.advance(1);
    expect(desk.editor.camera.viewpoint.yaw).toBe(1);
  });

  test("takes their seat on the train, which this browser then rides with by itself", () => {
    const { desk, at } = deskWithRide();
    desk.do("Driver's camera").editor.cameras.lookRound(100, 0);
    at(10);
    const { eye, forward } = desk.editor.camera;
    const { seat } = desk.editor.cameras;

    const other = deskWithRide();
    hear(other.desk, { camera: { ...camera, seat } });
    other.desk.editor.following.start("bob");
    other.desk.editor.following.advance(0);
    other.at(10);
    expectNear(other.desk.editor.camera.eye, eye);
    expectNear(other.desk.editor.camera.forward, forward, 1e-6);
  });

  test("survives a camera with absurd numbers", () => {
    const desk = new Desk();
    hear(desk, { camera: { ...camera, target: [1e308, -1e308, 0], yaw: 1e300, distance: -1 } });
    desk.editor.following.start("bob");
    desk.editor.following.advance(1);
    expect(desk.editor.camera.eye.every(Number.isFinite)).toBe(true);
  });
});

test("a viewer's drags and actions send the server nothing but the lever, and say why", () => {
  const { desk, leg, at } = deskWithRide();
  desk.server.role = "view";
  desk.server.cut(desk.server.connections[0]);
  vi.advanceTimersByTime(300);
  desk.server.deliverAll();
  at(leg.arrive + 0.1);

  desk.press("Home").drag([0, 0, 1000], [3000, 3000, 1000]);
  expect(desk.notices).toEqual(["Your link lets you watch and pull levers, but not edit"]);

  const edit = vi.spyOn(desk.editor, "edit");
  const needsBrowser = ["Export JSON"];
  for (const selected of ["p0", { kind: "train", id: "a" }, { kind: "station", id: "West" }]) {
    for (const action of allActions.filter(({ label }) => !needsBrowser.includes(label))) {
      desk.select(selected);
      if (!whyBlocked(action, desk.editor)) {
        desk.do(action.label);
      }
    }
  }
  expect(new Set(desk.steps)).toEqual(new Set(["pullLever"]));
  expect(edit).not.toHaveBeenCalled();
});

test("Esc puts a drag back, but for what someone else has written or deleted meanwhile", () => {
  const desk = new Desk();
  desk.select("p0", "p1", "p2").down(bend[1]).move([0, 5000, 1000]).saved;
  const theirs = [set(pointKey("t", "p0"), { position: [1, 2, 3] }), remove(pointKey("t", "p2"))];
  desk.server.carryOut({ seq: 1, ops: theirs }, "bob");
  desk.server.deliverAll();

  expect(desk.press("Escape").positions).toEqual([[1, 2, 3], bend[1]]);
});

test("a drag of several points goes on when someone deletes one", () => {
  const desk = new Desk();
  desk.select("p1", "p2").down(bend[1]).move([0, 3000, 1000]).saved;
  desk.server.carryOut({ seq: 1, ops: [remove(pointKey("t", "p2"))] }, "bob");
  desk.server.deliverAll();

  expectNear(desk.move([0, 5000, 1000]).up().positions[1], [0, 5000, 1000], 1);
});

describe("the history", () => {
  const past = layoutThrough([bend[0], bend[2]]);
  const moment = { revision: 3, time: "2030-01-01T00:00:00Z", label: "Move", steps: 1, records: 9, touched: [] };

  test("shows a moment, read-only, while others go on editing, and comes back to their work", async () => {
    const desk = new Desk();
    Object.assign(desk.editor.history, { request: async () => ({ layout: past }) });
    await desk.editor.history.preview(moment);
    desk.server.carryOut({ seq: 1, ops: [{ op: "set", kind: "layout", fields: { name: "Theirs" } }] }, "bob");
    desk.server.deliverAll();
    desk.select("p0").do("Delete");

    expect(desk.editor.layout).toEqual(past);
    expect(desk.notices).toEqual(["This is an earlier version. Restore it, or go back to the present"]);
    expect(desk.editor.history.routeOf("export")).toBe("/api/layouts/test/history/3/export");
    desk.press("Escape");
    expect([desk.editor.layout.name, desk.editor.layout.tracks[0].points.length]).toEqual(["Theirs", 3]);
  });

  test("does not show a moment that arrives after it was left", async () => {
    const history = new History(new Desk().editor, async () => ({ layout: past }));
    const asked = history.preview(moment);
    history.leave();
    await asked;
    expect(history.shown.value).toBeUndefined();
  });

  test("keeps the earlier pages that were opened when it is read again", async () => {
    const history = new History(new Desk().editor, async (_, route) => {
      const before = Number(/before=(\d+)/.exec(route)?.[1] ?? 7);
      return { moments: [before - 1, before - 2].map((revision) => ({ revision })), more: before > 3 };
    });
    const listed = () => history.page.value.moments.map(({ revision }) => revision);
    await history.list();
    expect(listed()).toEqual([6, 5]);
    await history.list(true);
    await history.list();
    expect(listed()).toEqual([6, 5, 4, 3]);
  });
});
