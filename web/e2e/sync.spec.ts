// Three clients, each the editor's own sync code with no browser round it, against the real server.
// The seed fixes what they do. How that interleaves on the wire differs from run to run.

import { setTimeout as sleep } from "node:timers/promises";
import WebSocket from "ws";
import { keyOf, pointKey } from "../src/core/document/key";
import { create, remove, set } from "../src/core/document/op";
import { seeded } from "../src/core/testing/random";
import { Journal } from "../src/sync/journal";
import { Replica } from "../src/sync/replica";
import { FakeStorage } from "../src/sync/testing/fake-storage";
import { expect, shuttle, test } from "./support/designer";

const seeds = process.env.SEEDS?.split(",") ?? ["1", "2", "3", "4"];
const rounds = 4;
const stepsInRound = 100;

/** A browser with one tab, whose network can break and whose page can be reloaded. */
class Client {
  storage = new FakeStorage();
  loads = 0;
  isCutOff = false;
  /** The socket whose answers are being lost. */
  deaf = undefined;
  /** The label of every edit that the server said it had stored, and of every one that it refused. */
  acknowledged = new Set();
  refused = new Map();

  constructor(name, address, random) {
    Object.assign(this, { name, address, random });
  }

  load() {
    this.replica?.close();
    const [author, client] = [this.name, `${this.name}-${++this.loads}`];
    const dial = (events) => this.dial(`${this.address}?author=${author}&client=${client}&name=${author}`, events);
    const journal = new Journal(this.storage, "layout");
    this.replica = new Replica({ author, client, dial, journal, localNow: () => performance.now() / 1000 });
    this.replica.impairment.jitter.value = 20 * this.random();

    // Every outcome passes through here, also that of an edit from before a reload.
    const { offlineResults } = this.replica.outbox;
    const add = offlineResults.add.bind(offlineResults);
    offlineResults.add = (command, outcome) => add(command, this.note(command, outcome));
    this.isCutOff = false;
    return this.replica.whenLoaded();
  }

  dial(address, events) {
    const socket = new WebSocket(address);
    this.socket = socket;
    socket.on("open", () => this.isCutOff && socket.terminate());
    socket.on("message", (data) => socket !== this.deaf && events.message(String(data)));
    socket.on("close", events.close);
    socket.on("error", () => undefined); // A close follows.
    return { send: (text) => socket.send(text, () => undefined), close: () => socket.terminate() };
  }

  /** Its commands get through for a while, and their answers do not. */
  loseAnswers() {
    const { socket } = this;
    this.deaf = socket;
    setTimeout(() => socket.terminate(), 400);
  }

  note({ label }, outcome) {
    if (label && outcome.error) {
      this.refused.set(label, outcome.error.message);
    } else if (label && outcome.reply.revision !== undefined) {
      this.acknowledged.add(label);
    }
    return outcome;
  }

  edit(label, ops, gesture) {
    const command = { type: "edit", label, ops, gesture };
    this.replica.send(command).then((outcome) => this.note(command, outcome));
  }
}

/** Each edit has a label of its own, and writes a value that no other does, so each makes a change. */
function choices(client, step, pick, given) {
  const { tracks, stations } = client.replica.line.value.layout;
  const point = pointKey("t", pick(tracks[0].points)?.id ?? "none");
  const station = keyOf("station", pick(stations)?.id ?? "none");
  const position = [step * 10, step + 0.5, 1000];
  const edit = (kind, ops, gesture) => {
    given.add(`${kind} ${step}`);
    client.edit(`${kind} ${step}`, ops, gesture);
  };
  const newPoint = pointKey("t", `n${step}`);

  const move = () => edit("move", [set(point, { position })]);
  const add = () => edit("add", [create(newPoint, { position, order: pick([1.5, 2.5, step]) })]);
  const pullOut = async () => {
    edit("pull out", [create(newPoint, { position })], `g${step}`);
    for (let z = 1; z <= 3; z++) {
      await sleep(12);
      edit("pull out", [set(newPoint, { position: [step, step, z] })], `g${step}`);
    }
  };
  const undo = () => void client.replica.send({ type: "undo" }).then(({ reply }) => reply?.message && noteUndo(reply));
  // With no connection, undo takes back an edit before it is ever sent.
  const noteUndo = ({ message, revision }) => revision === undefined && given.delete(message.replace("Undid ", ""));

  return [
    ...[move, move, add, add, pullOut, undo, undo],
    () => edit("delete", [remove(point)]),
    () => edit("too late", [remove(pointKey("t", "gone"))]),
    () => edit("wait", [set(station, { wait: step + 0.5 })]),
    () => edit("station", [create(keyOf("station", `s${step}`), { name: "New", track: "t", point: point.id })]),
    () => edit("close", [remove(station)]),
    () => void client.replica.send({ type: "redo" }),
    () => void client.replica.send({ type: "pullLever", train: "a" }),
    () =>
      pick([
        () => client.socket.terminate(),
        () => client.loseAnswers(),
        () => client.loseAnswers(),
        () => client.replica.impairment.stall(100),
        () => client.load(),
        () => {
          client.isCutOff = !client.isCutOff;
          client.socket.terminate();
        },
      ])(),
  ];
}

async function wholeHistory(server, id) {
  const moments = [];
  for (let more = true; more; ) {
    const page = await server.get(`/api/layouts/${id}/history?before=${moments.at(-1)?.revision ?? 1e9}`);
    moments.push(...page.moments);
    more = page.more;
  }
  return moments;
}

/** Mends every network, and waits until each client has the layout that the server has stored. */
async function converge(clients, server, id) {
  for (const client of clients) {
    client.isCutOff = false;
  }
  await expect(async () => {
    const { moments } = await server.get(`/api/layouts/${id}/history`);
    const { layout } = await server.get(`/api/layouts/${id}/history/${moments[0].revision}`);
    for (const { replica } of clients) {
      expect(replica.status.value).toBe("saved");
      expect(replica.line.value.layout).toEqual(layout);
    }
  }).toPass({ timeout: 30_000, intervals: [100] });
}

for (const seed of seeds) {
  test(`three clients end with equal documents, and each edit is applied once or reported (seed ${seed})`, async ({
    server,
  }) => {
    const random = seeded(seed);
    const pick = (list) => list[Math.floor(random() * list.length)];
    const id = await server.create(shuttle());
    const address = `${server.url.replace("http", "ws")}/api/layouts/${id}/live`;
    const clients = ["first", "second", "third"].map((name) => new Client(name, address, seeded(seed + name)));
    await Promise.all(clients.map((client) => client.load()));

    const given = new Set();
    for (let step = 1; step <= rounds * stepsInRound; step++) {
      await pick(choices(pick(clients), step, pick, given))();
      if (step % 170 === 0) {
        await server.stop("SIGKILL");
        await server.start();
      }
      await (step % stepsInRound === 0 ? converge(clients, server, id) : sleep(random() * 12));
    }

    const moments = await wholeHistory(server, id);
    const applied = moments.filter(({ action, revision }) => !action && revision > 0).map(({ label }) => label);
    const acknowledged = clients.flatMap((client) => [...client.acknowledged]);
    const refused = new Map(clients.flatMap((client) => [...client.refused]));
    const timesApplied = (label) => applied.filter((other) => other === label).length;
    // One step of a drag may be refused though another was stored. A step that ran twice would find its own point.
    const wholly = [...refused.keys()].filter((label) => !label.startsWith("pull out"));

    expect(applied.length, "enough was applied to mean something").toBeGreaterThan(stepsInRound);
    expect(
      applied.filter((label) => timesApplied(label) > 1),
      "applied twice",
    ).toEqual([]);
    expect([...refused.values()].filter((cause) => cause.includes("exists already"))).toEqual([]);
    expect(
      acknowledged.filter((label) => timesApplied(label) !== 1),
      "acknowledged, but not applied",
    ).toEqual([]);
    expect(
      wholly.filter((label) => timesApplied(label) !== 0),
      "refused, but applied",
    ).toEqual([]);
    expect(
      [...given].filter((label) => !refused.has(label) && timesApplied(label) !== 1),
      "lost in silence",
    ).toEqual([]);
    for (const client of clients) {
      expect(new Journal(client.storage, "layout").size, "left in the browser").toBe(0);
      client.replica.close();
    }
  });
}
