// resvg is an independent SVG and font renderer, which the outlines are checked against.
import { readFileSync } from 'node:fs';
import { initWasm, Resvg } from '@resvg/resvg-wasm';

await initWasm(readFileSync('node_modules/@resvg/resvg-wasm/index_bg.wasm'));

export const fontFile = (name) => readFileSync(`node_modules/dejavu-fonts-ttf/ttf/${name}.ttf`);

export const rasterize = (svg, zoom = 1, fontBuffers = []) =>
  new Resvg(svg, { fitTo: { mode: 'zoom', value: zoom }, font: { fontBuffers } }).render();

/** The area that a drawing paints, and the box round it, in its own units with y up. */
export function measurePaint(svg, zoom, fonts) {
  const { pixels, width } = rasterize(svg, zoom, fonts);
  const [min, max] = [Infinity, -Infinity].map((bound) => [bound, bound]);
  let area = 0;
  for (let pixel = 0; 4 * pixel < pixels.length; pixel++) {
    area += pixels[4 * pixel + 3] / 255 / zoom ** 2;
    if (pixels[4 * pixel + 3] < 32) continue;
    const place = [((pixel % width) + 0.5) / zoom, -(Math.floor(pixel / width) + 0.5) / zoom];
    for (const axis of [0, 1])
      [min[axis], max[axis]] = [Math.min(min[axis], place[axis]), Math.max(max[axis], place[axis])];
  }
  return { area, min, max };
}
