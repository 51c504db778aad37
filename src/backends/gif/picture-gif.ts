import { type RenderOptions, render } from '../../render/render.js';
import { runScript } from '../../scene/run-script.js';
import type { Scene } from '../../scene/scene.js';
import { steadyFraming, takeSnapshot, timeline } from '../../scene/take-snapshot.js';
import type { FrameSelection } from '../sequence.js';
import { writeGif } from './write-gif.js';

const PROBE_PIXELS = 160 * 120;

export function pictureGif(scene: Scene, options: RenderOptions & FrameSelection): AsyncGenerator<Uint8Array> {
  const framing = steadyFraming(scene, options);
  const { background, settings } = takeSnapshot(scene, { ...options, framing });
  const isTransparent = background === 'transparent';
  // The ground's shadow is black with partial alpha, which a GIF could show only as solid black.
  const view = { ...options, framing, ground: isTransparent ? false : options.ground };
  const shrink = Math.min(1, Math.sqrt(PROBE_PIXELS / (settings.width * settings.height)));
  const probe = {
    width: Math.ceil(settings.width * shrink),
    height: Math.ceil(settings.height * shrink),
    samples: Math.min(settings.samples, 16),
    onProgress: undefined,
  };
  return writeGif(
    {
      timeline: timeline(scene, options),
      isTransparent,
      dither: true,
      runScript: options.onFrame && ((frame) => runScript(scene, options, frame)),
      draw: (frame, onProgress) => render(scene, { ...view, frame, onProgress }),
      probe: (frame) => render(scene, { ...view, ...probe, frame }),
    },
    options,
  );
}
