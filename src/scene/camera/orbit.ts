import { measureScene } from '../framing/measure-scene.js';
import { makePlan } from '../plan.js';
import type { Scene } from '../scene.js';
import type { ViewOptions } from '../view-options.js';
import { aimOf } from './resolve-camera.js';

const [MIN_ZOOM, MAX_ZOOM] = [1e-3, 1e3];

const clamp = (value: number, min: number, max: number) => Math.min(max, Math.max(min, value));

/**
 * How far a viewer has swung, slid and zoomed the camera. It stops at each pole, and leaves at the first move back.
 *
 * @example
 * const orbit = new Orbit();
 * orbit.follow(scene, options);
 * orbit.turn(10, -30);
 * const frame = await render(scene, orbit.applyTo(options));
 */
export class Orbit {
  private azimuth = 0;
  private elevation = 0;
  private magnification = 1;
  private right = 0;
  private up = 0;
  // Hidden from JSON, by which the player tells that the view has changed.
  #cameraElevation = 0;

  /** Notes the camera's own elevation, and so where the poles are. Call it when the scene or the frame changes. */
  follow(scene: Scene, options: ViewOptions = {}): void {
    const plan = makePlan(scene, options);
    const context = { objects: scene.objects, measure: () => options.framing ?? measureScene(scene, options) };
    const { frame, elevation = aimOf(plan, plan.instantOf(frame), context).own.elevation, orbit } = plan.view;
    this.#cameraElevation = elevation + (orbit?.elevation ?? 0);
  }

  /** In degrees: to the right, and up. */
  turn(azimuth: number, elevation: number): void {
    const withinPoles = (offset: number) => clamp(offset, -90 - this.#cameraElevation, 90 - this.#cameraElevation);
    this.azimuth = (this.azimuth + azimuth) % 360;
    // The camera may have moved since the last turn, and left the offset beyond a pole.
    this.elevation = withinPoles(withinPoles(this.elevation) + elevation);
  }

  zoom(factor: number): void {
    this.magnification = clamp(this.magnification * factor, MIN_ZOOM, MAX_ZOOM);
  }

  /** Slides the camera to the right and up, in heights of the picture as it is now zoomed. */
  pan(right: number, up: number): void {
    this.right += right / this.magnification;
    this.up += up / this.magnification;
  }

  reset(): void {
    this.azimuth = this.elevation = this.right = this.up = 0;
    this.magnification = 1;
  }

  /** A copy of `options`, with the swing added to its `orbit`, the slide to its `pan` and the zoom to its `zoom`. */
  applyTo<Options extends ViewOptions>(options: Options): Options {
    const { azimuth = 0, elevation = 0 } = options.orbit ?? {};
    const { right = 0, up = 0 } = options.pan ?? {};
    const zoom = options.zoom ?? 1;
    const hasSlid = this.right !== 0 || this.up !== 0;
    return {
      ...options,
      ...(hasSlid && { pan: { right: right + this.right / zoom, up: up + this.up / zoom } }),
      orbit: { azimuth: azimuth + this.azimuth, elevation: elevation + this.elevation },
      zoom: zoom * this.magnification,
    };
  }
}
