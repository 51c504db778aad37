import { axes, cross, dot, plus, times, toDegrees, toRadians, unit } from '../../maths/vector.js';
import type { Vector } from '../snapshot.js';

/** In degrees: round the up axis from the front to the right, and above the horizon. */
export interface Angles {
  azimuth: number;
  elevation: number;
}

export interface Orientation {
  right: Vector;
  up: Vector;
  forward: Vector;
}

/** Spherical coordinates round an up direction: angles to directions, and back. The front is +z, or −y when z is up. */
export class SphericalFrame {
  readonly up: Vector;
  readonly front: Vector;
  readonly right: Vector;

  constructor(up: Vector) {
    this.up = unit(up);
    const front = Math.abs(this.up[2]) < 0.9 ? axes.z : times(axes.y, -Math.sign(this.up[2]));
    this.right = unit(cross(this.up, front));
    this.front = cross(this.right, this.up);
  }

  /** The level direction at an azimuth. */
  heading(azimuth: number): Vector {
    return plus(times(this.front, Math.cos(toRadians(azimuth))), this.right, Math.sin(toRadians(azimuth)));
  }

  anglesOf(direction: Vector): Angles {
    const [across, ahead] = [dot(direction, this.right), dot(direction, this.front)];
    const level = Math.hypot(across, ahead);
    return {
      azimuth: level > 0 ? toDegrees(Math.atan2(across, ahead)) : 0,
      elevation: toDegrees(Math.atan2(dot(direction, this.up), level)),
    };
  }

  /** The axes of a camera that looks inward from these angles. Straight overhead, the front is at the bottom. */
  lookFrom({ azimuth, elevation }: Angles): Orientation {
    const heading = this.heading(azimuth);
    const forward = plus(times(heading, -Math.cos(toRadians(elevation))), this.up, -Math.sin(toRadians(elevation)));
    const right = cross(this.up, heading);
    return { right, up: cross(right, forward), forward };
  }
}
