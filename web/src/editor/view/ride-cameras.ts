import { signal } from "@preact/signals";
import { clamp } from "../../core/math/clamp";
import { anglesOf, radiansPerDegree, shortestTurn } from "../../core/math/rotation";
import { add, equals, scale } from "../../core/math/vec";
import type { LiveTrain } from "../../sync/live-trains";
import type { Seat } from "../../sync/messages.generated";
import type { Editor } from "../state/editor";
import type { Viewpoint } from "./camera";
import {
  chaseShot,
  driverShot,
  gazeOf,
  passengerShot,
  passengersWagon,
  platformShot,
  type Shot,
  stationToWatch,
} from "./ride-camera-poses";

const cameraModes = ["free", "chase", "driver", "passenger", "platform"] as const;

export type CameraMode = (typeof cameraModes)[number];

export interface Cabin {
  readonly train: string;
  readonly wagon: number;
}

/** How the designer has turned their head, in degrees, and how far they have drawn back. */
type Glance = Pick<Seat, "yaw" | "pitch" | "zoom">;

const degreesPerPixel = 0.2;
/** How far ahead, in centimetres, a person's eyes count as looking. Fog, shadows and the near plane go by it. */
const eyesDistance = 1500;
/** The chase camera closes all but a third of a turn in this many seconds, so that it swings round at a reversal. */
const swingTime = 0.35;

/** Hands the camera to the active train, and gives it back as it was. */
export class Cameras {
  readonly mode = signal<CameraMode>("free");

  private parked: Viewpoint | undefined;
  private glance: Glance = { yaw: 0, pitch: 0, zoom: 1 };
  private swungYaw: number | undefined;
  /** Someone else's choice of train and station, while they are followed. */
  private borrowed: Seat | undefined;

  constructor(private readonly editor: Editor) {}

  get riding(): boolean {
    return this.mode.value !== "free";
  }

  /** The train to ride with. It needs a wagon and some rail. */
  get subject(): LiveTrain | undefined {
    const live = this.editor.trains.find(this.borrowed?.train) ?? this.editor.shownTrain;
    return live && live.train.record.wagons.length > 0 && live.train.track.curve.length > 0 ? live : undefined;
  }

  /** The wagon that the camera is in, which must be drawn from the inside. */
  get cabin(): Cabin | undefined {
    const live = this.mode.value === "passenger" ? this.subject : undefined;
    return live && { train: live.train.id, wagon: passengersWagon(live) };
  }

  /** Where the free camera is, or would be. */
  get freeViewpoint(): Viewpoint {
    return this.editor.playtest.parked ?? this.parked ?? this.editor.camera.viewpoint;
  }

  /** Where the designer sits, while they ride. */
  get seat(): Seat | undefined {
    const train = this.riding ? this.subject?.train.id : undefined;
    return train === undefined ? undefined : { mode: this.mode.value, train, station: this.station, ...this.glance };
  }

  /** Takes a camera of the designer's own choosing. */
  use(mode: CameraMode): void {
    this.editor.following.stop();
    this.borrowed = undefined;
    this.switchTo(mode);
  }

  /** Takes someone else's seat, or with none, the free camera. */
  sit(seat: Seat | undefined): void {
    this.borrowed = seat;
    this.switchTo(cameraModes.find((mode) => mode === seat?.mode) ?? "free");
    this.turnHead(seat ?? this.glance);
  }

  private get station(): string | undefined {
    return this.borrowed ? this.borrowed.station : this.editor.selection.ofKind("station").at(-1)?.id;
  }

  private turnHead({ yaw, pitch, zoom }: Glance): void {
    this.glance = { yaw: yaw % 360, pitch: clamp(pitch, -70, 70), zoom: clamp(zoom, 0.2, 20) };
  }

  private switchTo(mode: CameraMode): void {
    const free = this.freeViewpoint;
    if (mode === this.mode.value) {
      return;
    }
    this.parked = mode === "free" ? undefined : free;
    this.glance = { yaw: 0, pitch: 0, zoom: 1 };
    this.swungYaw = undefined;
    this.mode.value = mode;
    this.editor.camera.set(free);
    this.follow(0);
  }

  /** With no station to stand at, the platform is passed over. */
  next(): void {
    const next = cameraModes[cameraModes.indexOf(this.mode.value) + 1] ?? "free";
    this.use(next === "platform" && !this.subject?.train.track.stations.length ? "free" : next);
  }

  lookRound(dx: number, dy: number): void {
    const { yaw, pitch, zoom } = this.glance;
    this.turnHead({ yaw: yaw + dx * degreesPerPixel, pitch: pitch - dy * degreesPerPixel, zoom });
    this.follow(0);
  }

  zoom(factor: number): void {
    this.turnHead({ ...this.glance, zoom: this.glance.zoom * factor });
    this.follow(0);
  }

  /** Brings the camera to where the train is now, and says whether it is still swinging round. */
  follow(seconds: number): boolean {
    const shot = this.shot();
    if (!shot) {
      this.use("free");
      return false;
    }

    const lag = this.mode.value === "chase" ? shortestTurn((this.swungYaw ?? shot.yaw) - shot.yaw) : 0;
    const swinging = Math.abs(lag) > 0.05;
    this.swungYaw = shot.yaw + (swinging ? lag * Math.exp(-seconds / swingTime) : 0);

    const gaze = gazeOf(shot, this.swungYaw + this.glance.yaw, clamp(shot.pitch + this.glance.pitch, -85, 85));
    const [roll, pitch, yaw] = scale(anglesOf(gaze), radiansPerDegree);
    const distance = shot.back * this.glance.zoom || eyesDistance;
    const target = shot.back > 0 ? shot.pivot : add(shot.pivot, scale(gaze[0], distance));

    // Setting the camera asks for another frame, which a standing train must not do.
    const { camera } = this.editor;
    const was = camera.viewpoint;
    const turned = !equals([roll, pitch, yaw], [was.roll, was.pitch, was.yaw]);
    if (turned || !equals(target, was.target) || distance !== was.distance) {
      camera.set({ target, yaw, pitch, roll, distance, orthographic: false });
    }
    return swinging;
  }

  private shot(): Shot | undefined {
    const { trains, line } = this.editor;
    const mode = this.mode.value;
    const live = this.subject;
    if (!live || mode === "free") {
      return undefined;
    }
    if (mode !== "platform") {
      return { chase: chaseShot, driver: driverShot, passenger: passengerShot }[mode](live);
    }
    const selected = live.train.track.station(this.station);
    const station = selected ?? stationToWatch(live, trains.now());
    return station && platformShot(live, station, line);
  }
}
