import { expect, test } from "vitest";
import { applyOps } from "../../core/document/apply";
import { pointKey } from "../../core/document/key";
import { set } from "../../core/document/op";
import { runToEnd } from "../../core/math/generator";
import { bakeLine } from "../../core/ride/line";
import { stoppingAtEach } from "../../core/testing/layouts";
import { runAlone } from "../../core/traffic/unattended";
import { channels } from "../review/channels";
import { nextFrame } from "../state/background-tasks";
import { GraphSampler } from "./graph-sampler";
import { sampleChannels } from "./graph-samples";
import { SampleResponder } from "./sample-responder";
import { TimelineAxis } from "./timeline-axis";

const positions = Array.from({ length: 9 }, (_, i) => [i * 9000, (i % 2) * 3000, 1000]);
const line = bakeLine(stoppingAtEach(positions));
const graphed = Object.values(channels);

/** The span begins late in the run, so that the worker is sent only some of the legs. */
function jobsFor(sampler, line) {
  const run = runAlone(line.trains[0]);
  const span = { min: run.duration * 0.8, max: run.duration * 0.95 };
  return { job: sampler.sample(line, run, graphed, span), expected: runToEnd(sampleChannels(run, graphed, span)) };
}

test("the worker gives the samples that the page would, before an edit and after it", () => {
  const [sampler, responder] = [new GraphSampler(), new SampleResponder()];
  const requests = [];
  sampler.connect((request) => requests.push(structuredClone(request)));
  const edited = bakeLine(applyOps(line.layout, [set(pointKey("t", "p1"), { position: [9000, -4000, 1500] })]), line);

  for (const each of [line, edited]) {
    const { job, expected } = jobsFor(sampler, each);
    expect(job.next().value).toBe(nextFrame);
    sampler.receive(responder.answer(requests.at(-1)));
    expect(job.next()).toEqual({ done: true, value: expected });
  }
  expect(JSON.stringify(requests[1].layout).length).toBeLessThan(300);
});

function foundByWorker(line, axis) {
  const [sampler, responder] = [new GraphSampler(), new SampleResponder()];
  sampler.connect((request) => sampler.receive(structuredClone(responder.answer(structuredClone(request)))));
  return runToEnd(sampler.findAndSample(line, line.trains[0], graphed, axis));
}

test("the worker finds the run that the page would, and samples the part in view", () => {
  const run = runAlone(line.trains[0]);
  const { times } = new TimelineAxis(run, "distance", undefined, 3);
  const found = foundByWorker(line, { axisName: "distance", view: undefined, firstLeg: 3 });

  expect(times.min).toBeGreaterThan(0);
  expect(found).toEqual({ run, series: runToEnd(sampleChannels(run, graphed, times)) });
  expect(found.run.train).toBe(run.train);
});

test("after an edit, the worker sends only the phases that have changed, and the run is still whole", () => {
  const [sampler, responder] = [new GraphSampler(), new SampleResponder()];
  const replies = [];
  sampler.connect((request) => {
    replies.push(structuredClone(responder.answer(structuredClone(request))));
    sampler.receive(replies.at(-1));
  });
  const edited = bakeLine(applyOps(line.layout, [set(pointKey("t", "p8"), { position: [75_000, 0, 1000] })]), line);

  for (const each of [line, edited]) {
    const axis = { axisName: "time", view: undefined, firstLeg: 0 };
    expect(runToEnd(sampler.findAndSample(each, each.trains[0], [], axis)).run).toEqual(runAlone(each.trains[0]));
  }
  expect(new Set(replies[1].run.legs.map(({ phases }) => phases === undefined))).toEqual(new Set([true, false]));
});

test("the worker leaves the run of a train that shares its rail to the page", () => {
  const [train] = line.layout.trains;
  const shared = bakeLine({ ...line.layout, trains: [train, { ...train, id: "b", startStation: "p4" }] });
  expect(foundByWorker(shared, { axisName: "time", view: undefined, firstLeg: 0 })).toBeUndefined();
});

test("a worker that fails leaves the page to sample what was asked of it", () => {
  const sampler = new GraphSampler();
  sampler.connect(() => undefined);
  const { job, expected } = jobsFor(sampler, line);
  expect(job.next().value).toBe(nextFrame);

  sampler.disconnect();
  expect(runToEnd(job)).toEqual(expected);
});
