// The script that Chromium runs for a frame of a drag and of a pan, for cmd/bench/editor_drag.go.

import { chromium } from "@playwright/test";
import { launchOptions } from "../e2e/support/chromium";
import { DraggedScene, type Gesture, type Scene } from "./dragged-scene";
import { answer } from "./harness";
import { scriptTime } from "./script-time";

const steps = { toWarmUp: 60, toMeasure: 60 };
/** The gestures take turns, so that a slow moment of the machine does not fall on one alone. Every round counts. */
const rounds = 3;

/** An emulated graphics card takes a second over a frame of the long line, and none of that is script. */
const withoutEmulatedCard = [
  "--disable-gpu-compositing",
  "--disable-gpu-rasterization",
  "--disable-accelerated-2d-canvas",
];

/** Runs in the page. three.js does all its work for a frame, but no triangle is filled. */
function dropDrawCalls(): void {
  for (const call of ["clear", "drawArrays", "drawArraysInstanced", "drawElements", "drawElementsInstanced"] as const) {
    WebGL2RenderingContext.prototype[call] = () => undefined;
  }
}

answer(async (scenes: Scene[]) => {
  const browser = await chromium.launch({ ...launchOptions, args: [...launchOptions.args, ...withoutEmulatedCard] });
  const figures = [];
  for (const scene of scenes) {
    const page = await browser.newPage({ viewport: { width: 1280, height: 720 } });
    await page.addInitScript(dropDrawCalls);
    const opened = await DraggedScene.open(page, scene);

    const perMove = { drag: { seconds: 0, frames: 0 }, pan: { seconds: 0, frames: 0 } };
    const moves = rounds * steps.toMeasure;
    const measure = async (gesture: Gesture) => {
      await opened.press(gesture);
      const seconds = await scriptTime(browser, page, async () => {
        perMove[gesture].frames += (await opened.circle(steps)) / moves;
      });
      perMove[gesture].seconds += seconds / moves;
      await opened.release();
    };
    for (let round = 0; round < rounds; round++) {
      await measure("drag");
      await measure("pan");
    }
    figures.push(perMove);
    await page.close();
  }
  await browser.close();
  return figures;
});
