import { Interaction } from "../interaction";
import { idle } from "../rider/body";
import { Session } from "../session";
import { shuttle, TestRider } from "./test-rider";

/** A whole session on the shuttle's line, against a server that says only what a test tells it to. */
export class TestSession extends TestRider {
  constructor(records = {}, options = {}) {
    super({ ...shuttle.records, ...records }, { positions: shuttle.positions, ...options });
    this.session = new Session(this.editor);
    this.interaction = new Interaction(this.session);
    this.world = this.session.world;
  }

  get body() {
    return this.session.body;
  }

  /** The actions of one kind that the server has received. */
  sent(verb) {
    this.app.server.deliverAll();
    return this.app.server.connections.at(-1).actions.filter((action) => action.do === verb);
  }

  receive(message) {
    this.app.server.broadcast(message);
    this.app.server.deliverAll();
    return this;
  }

  place(position, { wagon, yaw = 0 } = {}) {
    Object.assign(this.body, { position, wagon, yaw, mode: { name: "airborne" } });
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
