import type { Config } from "../document/records.generated";
import { itemAt } from "../math/list";
import { rounding } from "./constants.generated";
import type { Piece } from "./speed-limit-piece";

type Keys = Config["accelCurve"];

const zeroToOne: Keys = [
  [0, 0],
  [1, 1],
];

/**
 * The shape of acceleration or of braking: a fraction of cruise speed at each alpha from 0 to 1.
 * It is an exponent on one straight key pair, or an authored curve with the exponent 1.
 */
export class Ramp {
  private readonly keys: Keys;
  private readonly exponent: number;

  constructor(useCurve: boolean, curve: Keys, exponent: number) {
    this.keys = useCurve ? curve : zeroToOne;
    this.exponent = useCurve ? 1 : exponent;
  }

  /** The lowest alpha, from the given one up, at which the ramp gives at least a fraction. */
  lowestAlpha(fraction: number, from: number): number {
    const wanted = Math.min(fraction, 1) ** (1 / this.exponent);
    // On a level stretch of a curve, the last bit of a speed would otherwise decide between its two ends.
    const enough = wanted * (1 - rounding);

    for (let i = 1; i < this.keys.length; i++) {
      const [startAlpha, startValue] = itemAt(this.keys, i - 1);
      const [endAlpha, endValue] = itemAt(this.keys, i);
      if (endAlpha < from) {
        continue;
      }

      const slope = (endValue - startValue) / (endAlpha - startAlpha);
      const alpha = Math.max(from, startAlpha);
      if (startValue + slope * (alpha - startAlpha) >= enough) {
        return alpha;
      }
      if (endValue >= enough && slope > 0) {
        return Math.min(startAlpha + (wanted - startValue) / slope, endAlpha);
      }
    }
    return 1;
  }

  /** Lays the ramp along a leg, with alpha 0 at zero and alpha 1 a signed reach from there. */
  pieces(zero: number, reach: number, cruise: number): Piece[] {
    const keys = reach < 0 ? this.keys.toReversed() : this.keys;
    return keys.slice(1).map(([endAlpha, endValue], i) => {
      const [startAlpha, startValue] = itemAt(keys, i);
      return {
        start: zero + reach * startAlpha,
        end: zero + reach * endAlpha,
        from: cruise * startValue,
        to: cruise * endValue,
        exponent: this.exponent,
      };
    });
  }
}
