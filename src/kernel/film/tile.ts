import { accumulateBlock, trainOnBlock } from './accumulate';
import { blurAmbient, widenGlossRow } from './ambient-blur';
import { measureAmbient } from './ambient-pass';
import { antialiasBlock } from './antialias';
import { isPlain } from './camera-rays';
import { markContrast, markThinFeatures } from './find-edges';
import { Render } from './render';
import { sampleCenters } from './sample';
import { FilmScratch } from './scratch';

export enum PassKind {
  Ambient,
  BlurAmbient,
  WidenGloss,
  Centers,
  FindEdges,
  Antialias,
  Paths,
  TrainCache,
}

/** One pass over the film, dealt to threads in square tiles. A pass reads only what earlier passes finished. */
@unmanaged
export class Pass {
  render: Render;
  kind: PassKind;
  /** A multiple of 4, up to MAX_TILE. */
  tileSize: i32;
  /** For paths: the samples to add. */
  firstSample: i32;
  endSample: i32;
}

export function renderTile(pass: Pass, tile: i32, scratch: FilmScratch): void {
  const render = pass.render;
  const size = pass.tileSize;
  const columns = (render.film.width + size - 1) / size;
  const left = (tile % columns) * size;
  const top = (tile / columns) * size;
  const right = min(left + size, render.film.width);
  const bottom = min(top + size, render.film.height);
  if (pass.kind === PassKind.BlurAmbient) {
    for (let y = top; y < bottom; y++) blurAmbient(render, y, left, right);
    return;
  }
  if (pass.kind === PassKind.WidenGloss) {
    for (let y = top; y < bottom; y++) widenGlossRow(render, y, left, right);
    return;
  }
  if (pass.kind === PassKind.FindEdges) {
    markContrast(render, left, top, right, bottom, scratch);
    if (isPlain(render, left, top, size, scratch)) return;
  }
  for (let y = top; y < bottom; y += 4) {
    for (let x = left; x < right; x += 4) {
      if (pass.kind === PassKind.Ambient) measureAmbient(render, x, y, scratch);
      else if (pass.kind === PassKind.Centers) sampleCenters(render, x, y, scratch);
      else if (pass.kind === PassKind.FindEdges) markThinFeatures(render, x, y, scratch);
      else if (pass.kind === PassKind.Antialias) antialiasBlock(render, x, y, scratch);
      else if (pass.kind === PassKind.TrainCache) trainOnBlock(render, x, y, pass.firstSample, scratch);
      else
        for (let sample = pass.firstSample; sample < pass.endSample; sample++)
          accumulateBlock(render, x, y, sample, scratch);
    }
  }
}
