// What running trains cost on Colyseus, for cmd/bench/viewers.go. Each room has the least state that
// will do, the distance of one head, and sends it at the default 20 Hz.

import { type ChildProcess, fork } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo, Socket } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import { Room, Server } from "@colyseus/core";
import { schema } from "@colyseus/schema";
import { WebSocketTransport } from "@colyseus/ws-transport";
import { answer } from "./harness";

/** Its traffic is steady, so it needs less watching than ours. */
const watchSeconds = 10;
const centimetresPerMillisecond = 1.5;

/** What the server has used so far. */
interface Usage {
  readonly port: number;
  readonly sent: number;
  readonly cpuSeconds: number;
  readonly resident: number;
}

async function serve(perRoom: number): Promise<void> {
  const Train = schema({ head: "float64" });
  class Line extends Room<InstanceType<typeof Train>> {
    override onCreate(): void {
      this.maxClients = perRoom;
      this.state = new Train().assign({ head: 0 });
      this.setSimulationInterval((elapsed) => {
        this.state.head += centimetresPerMillisecond * elapsed;
      });
    }
  }

  const sockets: Socket[] = [];
  const http = createServer().on("connection", (socket) => sockets.push(socket));
  const server = new Server({ transport: new WebSocketTransport({ server: http }), greet: false });
  server.define("line", Line);
  await server.listen(0, "127.0.0.1");

  function report(): void {
    const { user, system } = process.cpuUsage();
    const usage: Usage = {
      port: (http.address() as AddressInfo).port,
      sent: sockets.reduce((sum, socket) => sum + socket.bytesWritten, 0),
      cpuSeconds: (user + system) / 1e6,
      resident: process.memoryUsage.rss(),
    };
    process.send?.(usage);
  }
  process.on("message", report).on("disconnect", () => process.exit());
  report();
}

/** Colyseus has a message of its own for the parent, which is text. */
async function nextUsage(server: ChildProcess): Promise<Usage> {
  const [message] = await once(server, "message");
  return typeof message === "string" ? nextUsage(server) : message;
}

async function watch({ viewers, perRoom }: { viewers: number; perRoom: number }) {
  // Only this process loads the client, so that it is no part of the server's memory.
  const { Client } = await import("colyseus.js");
  const server = fork(String(process.argv[1]), [String(perRoom)], { stdio: ["ignore", "ignore", "inherit", "ipc"] });
  const client = new Client(`ws://127.0.0.1:${(await nextUsage(server)).port}`);
  for (let i = 0; i < viewers; i++) {
    await client.joinOrCreate("line");
  }

  server.send("usage");
  const before = await nextUsage(server);
  await sleep(watchSeconds * 1000);
  server.send("usage");
  const after = await nextUsage(server);

  return {
    bytesPerSecond: (after.sent - before.sent) / watchSeconds / viewers,
    coreShare: (after.cpuSeconds - before.cpuSeconds) / watchSeconds,
    resident: after.resident,
  };
}

const isServer = process.send !== undefined;
if (isServer) {
  serve(Number(process.argv[2]));
} else {
  answer(watch);
}
