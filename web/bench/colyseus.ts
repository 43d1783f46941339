// What running trains cost on Colyseus, for cmd/bench/viewers.go. Each room has the least state that
// will do, the distance of one head, and sends it at the default 20 Hz.

import { spawn } from "node:child_process";
import { createServer } from "node:http";
import type { AddressInfo, Socket } from "node:net";
import { createInterface } from "node:readline";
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
    console.log(JSON.stringify(usage));
  }
  process.stdin.on("data", report).on("end", () => process.exit());
}

/** Starts the server, and gives a way to ask it. With Node's own channel to a child, Colyseus would run PM2's monitoring too. */
function startServer(perRoom: number): () => Promise<Usage> {
  const script = String(process.argv[1]);
  const server = spawn(process.execPath, [script, String(perRoom)], { stdio: ["pipe", "pipe", "inherit"] });
  const lines = createInterface(server.stdout)[Symbol.asyncIterator]();
  return async () => {
    server.stdin.write("\n");
    return JSON.parse((await lines.next()).value);
  };
}

async function watch({ viewers, perRoom }: { viewers: number; perRoom: number }) {
  // Only this process loads the client, so that it is no part of the server's memory.
  const { Client } = await import("colyseus.js");
  const usage = startServer(perRoom);
  const client = new Client(`ws://127.0.0.1:${(await usage()).port}`);
  for (let i = 0; i < viewers; i++) {
    await client.joinOrCreate("line");
  }

  const before = await usage();
  await sleep(watchSeconds * 1000);
  const after = await usage();

  return {
    bytesPerSecond: (after.sent - before.sent) / watchSeconds / viewers,
    coreShare: (after.cpuSeconds - before.cpuSeconds) / watchSeconds,
    resident: after.resident,
  };
}

const [perRoom] = process.argv.slice(2);
if (perRoom) {
  serve(Number(perRoom));
} else {
  answer(watch);
}
