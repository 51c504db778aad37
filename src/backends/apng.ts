// APNG, as the third edition of the PNG specification gives it.
import { type RenderOptions, renderFrames } from '../render/render.js';
import type { Scene } from '../scene/scene.js';
import { type Timeline, timeline } from '../scene/take-snapshot.js';
import { type Picture, toUntaggedPng } from './png.js';
import { chunk, chunksOf, HEADER_LENGTH, srgbChunk } from './png-chunks.js';
import { type FrameSelection, selectFrames } from './sequence.js';

/** Leaves the frame before in place, and replaces its pixels, alpha and all. */
const [DISPOSE_NONE, BLEND_SOURCE] = [0, 0];

interface Region {
  x: number;
  y: number;
  width: number;
  height: number;
}

export function pictureApng(scene: Scene, options: RenderOptions & FrameSelection): AsyncGenerator<Uint8Array> {
  const time = timeline(scene, options);
  const frames = selectFrames(options, time.frames);
  return writeApng(renderFrames(scene, { ...options, frames }), { ...time, frames: frames.length });
}

/** Gives an APNG's bytes a frame at a time. Each frame holds only the box in which it differs from the one before. */
export async function* writeApng(pictures: AsyncIterable<Picture>, { frames, fps, loop }: Timeline) {
  // A delay is a fraction of two 16-bit numbers.
  const numerator = Number.isInteger(fps) ? 1 : Math.min(1000, Math.floor(0xffff / fps));
  const delay = (numerator << 16) | Math.round(numerator * fps);
  let sequence = 0;
  let before: Picture | undefined;

  for await (const picture of pictures) {
    const region = before ? changedRegion(before, picture) : { ...picture, x: 0, y: 0 };
    const png = toUntaggedPng(crop(picture, region));
    if (!before) {
      yield png.subarray(0, HEADER_LENGTH);
      yield srgbChunk();
      yield chunk('acTL', [frames, loop ? 0 : 1]);
    }
    const control = [sequence++, region.width, region.height, region.x, region.y, delay];
    yield chunk('fcTL', control, [DISPOSE_NONE, BLEND_SOURCE]);
    for (const { type, data } of chunksOf(png)) {
      if (type === 'IDAT') yield before ? chunk('fdAT', [sequence++], data) : chunk('IDAT', [], data);
    }
    before = picture;
  }
  yield chunk('IEND', []);
}

/** A frame can't be empty, so one that is the same as before repeats a pixel. */
function changedRegion(before: Picture, { width, height, data }: Picture): Region {
  const [old, now] = [before.data, data].map(
    (bytes) => new Uint32Array(bytes.buffer, bytes.byteOffset, width * height),
  );
  let [left, right, top, bottom] = [width, -1, height, -1];
  for (let y = 0, pixel = 0; y < height; y++) {
    for (let x = 0; x < width; x++, pixel++) {
      if (old[pixel] === now[pixel]) continue;
      left = Math.min(left, x);
      right = Math.max(right, x);
      top = Math.min(top, y);
      bottom = y;
    }
  }
  if (right < 0) return { x: 0, y: 0, width: 1, height: 1 };
  return { x: left, y: top, width: right - left + 1, height: bottom - top + 1 };
}

function crop(picture: Picture, { x, y, width, height }: Region): Picture {
  const data = new Uint8Array(4 * width * height);
  for (let row = 0; row < height; row++) {
    const start = 4 * ((y + row) * picture.width + x);
    data.set(picture.data.subarray(start, start + 4 * width), 4 * row * width);
  }
  return { width, height, data };
}
