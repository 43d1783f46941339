import { describe, expect, test } from "vitest";
import { testEditorWithRide } from "../testing/test-ride";
import { valueAndLimitText } from "./finding-text";

function finding(id, from, more = {}) {
  const at = from + 500;
  const place = { track: "t", from, to: from + 1000, at, position: [at, 0, 1000] };
  return { id, rule: "radius", severity: "warning", subject: "rail", message: "", ...place, ...more };
}

/** A straight line 10 m up, whose server reports what a test tells it to. */
function checked() {
  const { app } = testEditorWithRide();
  const report = (findings = []) => {
    app.saved;
    const trains = [{ id: "a", track: "t", from: 0, to: 40_000, sway: 0 }];
    app.server.broadcast({ type: "findings", revision: app.server.revision, findings, muted: [], trains, notes: [] });
    app.server.deliverAll();
  };
  return { app, editor: app.editor, findings: app.editor.findings, report };
}

describe("the server's findings", () => {
  test("are stepped through in order, and each is flown to", () => {
    const { app, editor, findings, report } = checked();
    report([finding("error", 30_000, { severity: "error" }), finding("warning", 5000)]);
    const visits = ["N", "N", "N", "Shift+N"].map((key) => {
      app.press(key);
      return [findings.open.value.id, Math.round(editor.camera.viewpoint.target[0])];
    });
    const [error, warning] = [
      ["error", 30_500],
      ["warning", 5500],
    ];
    expect(visits).toEqual([error, warning, error, warning]);
  });

  test("are not current while edits cannot be saved", () => {
    const { app, findings, report } = checked();
    expect(findings.whyNotCurrent).toBe("Checking…");
    report();
    expect(findings.whyNotCurrent).toBeUndefined();

    app.server.broadcast({ type: "error", error: { code: "not_saved", message: "disk full" } });
    app.server.deliverAll();
    expect(findings.whyNotCurrent).toBe("Edits that are not saved are not checked.");
  });

  test("show the moment at which trains jam, and the graph of a force", () => {
    const { app, editor, report } = checked();
    report([finding("meet", 5000, { rule: "deadlock", value: 500 }), finding("jerk", 9000, { rule: "jerk" })]);
    app.press("N").press("N");
    expect(editor.trains.now()).toBe(500);
    expect(editor.review.graphs).toContain("jerk");
  });

  test("stay open as an edit moves them, but do not switch to one far off", () => {
    const { app, findings, report } = checked();
    report([finding("first", 5000)]);
    app.press("N");
    report([finding("far", 30_000), finding("moved", 5400)]);
    expect(findings.open.value.id).toBe("moved");
    report([finding("far", 30_000)]);
    expect(findings.open.value).toBeUndefined();
  });

  test("are muted only with a reason, which is stored", () => {
    const { app, findings } = checked();
    expect(findings.mute(finding("f", 5000), "  ")).toBe("Say why it is acceptable");
    expect(findings.mute(finding("f", 5000), " Meant to scare ")).toBeUndefined();
    expect(app.saved.mutes).toMatchObject([{ rule: "radius", position: [5500, 0, 1000], reason: "Meant to scare" }]);
  });

  test("show enough decimals to tell a value from its limit", () => {
    const figures = (value) =>
      valueAndLimitText(finding("f", 0, { value, limit: 0.5, unit: "g" }), checked().editor.units);
    expect([figures(0.6234), figures(0.5031)]).toEqual(["0.62 g · limit 0.5", "0.503 g · limit 0.5"]);
  });
});
