// The JavaScript half of cmd/bench, which sends the workload to standard input and reads the figures back.

import { readFileSync } from "node:fs";
import { measureOurs } from "./ours";
import { measurePeer } from "./peer";
import type { Workload } from "./workload";

const standardInput = 0;
const work: Workload = JSON.parse(readFileSync(standardInput, "utf8"));
console.log(JSON.stringify({ typeScript: measureOurs(work), peer: measurePeer(work) }));
