import { signal } from "@preact/signals";
import { clamp } from "../core/math/clamp";
import { sameItems } from "../core/math/list";
import type { OrientedBox } from "../core/math/oriented-box";
import type { LabelSpace } from "../editor/labels/label-space";
import type { Pen } from "../render/overlay/pen";
import type { Picture } from "../render/scene/world";
import type { Director } from "../render/viewport/viewport";
import { Eyes } from "./camera";
import { commands } from "./commands";
import { Horns } from "./horns";
import { drawSigns } from "./hud/signs";
import { sameStatus, statusOf } from "./hud/status";
import type { Input } from "./input";
import { Hands } from "./interaction";
import { rounded } from "./net/reporter";
import { raised } from "./physics/vectors";
import { PlayCast } from "./scene/cast";
import type { Session } from "./session";
import { sides } from "./world/cabin";
import { inWorld } from "./world/car";

/** In degrees. */
const steepestGaze = 88;

/** Joins a session to the page: it reads the hands, steps the world, and says what to draw. */
export class Game implements Director {
  readonly hands: Hands;
  readonly horns: Horns;
  /** What the HUD shows. It changes only when its words or its dials do. */
  readonly status;

  private readonly eyes: Eyes;
  private readonly cast: PlayCast;
  private crates: OrientedBox[] = [];
  private looks: readonly number[] = [];

  constructor(
    readonly session: Session,
    readonly input: Input,
  ) {
    this.hands = new Hands(session);
    this.horns = new Horns(session);
    this.eyes = new Eyes(session.world);
    this.cast = new PlayCast(session);
    this.status = signal(statusOf(session, this.hands));

    session.onHorn = (rider) => this.horns.sound(rider);
    session.marker.isTyping.subscribe(() => input.release());
    input.onPress = (chord) => commands.find(({ chords }) => chords.includes(chord))?.run(this);
  }

  advance(seconds: number): boolean {
    const { session, input, eyes } = this;
    const { editor, world } = session;
    editor.trains.advance();
    const turn = input.takeTurn(seconds);
    session.body.yaw = (session.body.yaw + turn.yaw) % 360;
    session.body.pitch = clamp(session.body.pitch + turn.pitch, -steepestGaze, steepestGaze);
    session.advance(input.takeIntent(), seconds);
    if (!editor.playtest.active.peek()) {
      return true; // That step ended the playtest, and the camera is the editor's again.
    }

    const viewpoint = eyes.viewpoint(session.body, editor.preferences.thirdPerson.value, seconds);
    this.crates = session.crates.boxes((rider) => session.stanceOf(rider));
    this.cast.showsSelf = eyes.seesRider;
    editor.playtest.riderPosition = rounded(raised(inWorld(session.body), world.rules.height));

    const status = statusOf(session, this.hands);
    if (!sameStatus(status, this.status.peek())) {
      this.status.value = status;
    }

    const { target, yaw, pitch, roll } = viewpoint;
    const hasChanged = this.haveLooksChanged([...target, 1000 * yaw, 1000 * pitch, 1000 * roll]);
    if (hasChanged) {
      editor.camera.set(viewpoint);
    }
    return hasChanged;
  }

  /** What can be bumped into is all shown, whatever the editor hides. */
  picture(): Partial<Picture> {
    const { blocks } = this.session.world.line.layout;
    return {
      cast: this.cast,
      crates: this.crates,
      blocks,
      cut: undefined,
      ghost: undefined,
      coat: undefined,
      showPlatforms: true,
    };
  }

  drawOverlay(pen: Pen, space: LabelSpace): void {
    drawSigns(pen, space, this.session, this.horns);
  }

  close(): void {
    this.session.close();
    this.horns.close();
    this.cast.dispose();
  }

  /** Compares all that moves, but for the trains, with the last frame. */
  private haveLooksChanged(view: readonly number[]): boolean {
    const { world, others } = this.session;
    const stances = [...others.values()].flatMap(({ stance }) => stance ?? []);
    const looks = [
      ...view,
      ...stances.flatMap(({ position, basis, isCrouched }) => [
        ...position,
        ...basis[0].map((part) => 100 * part),
        Number(isCrouched),
      ]),
      ...this.crates.flatMap(({ middle }) => middle),
      ...world.cars.flatMap(({ doors }) => sides.map((side) => 100 * doors.openness(side))),
    ].map((value) => Math.round(value * 50));

    const hasChanged = !sameItems(looks, this.looks);
    this.looks = looks;
    return hasChanged;
  }
}
