import { Hands } from "../interaction";
import { idle } from "../rider/body";
import { Session } from "../session";
import { shuttle, Trial } from "./test-rider";

/** A whole session on the shuttle's line, against a server that says only what a test tells it to. */
export class Outing extends Trial {
  constructor(records = {}, options = {}) {
    super({ ...shuttle.records, ...records }, { positions: shuttle.positions, ...options });
    this.session = new Session(this.editor);
    this.hands = new Hands(this.session);
    this.world = this.session.world;
  }

  get body() {
    return this.session.body;
  }

  /** What the server has heard of one kind of action. */
  sent(verb) {
    this.app.server.deliverAll();
    return this.app.server.connections.at(-1).actions.filter((action) => action.do === verb);
  }

  hear(message) {
    this.app.server.broadcast(message);
    this.app.server.deliverAll();
    return this;
  }

  place(position, { car, yaw = 0 } = {}) {
    Object.assign(this.body, { position, car, yaw, gait: { name: "airborne" } });
    return this;
  }

  frame(intent = {}) {
    this.app.time += 1 / this.rate;
    this.editor.replica.trains.advance();
    this.session.advance({ ...idle, ...intent }, 1 / this.rate);
    return this;
  }
}

/** What a rider who stands still reports, but for any members given. */
export function motionAt(position, more = {}) {
  return { position, velocity: [0, 0, 0], rotation: [0, 0, 0, 1], gait: "walking", ...more };
}
