import { Stage } from '../stage';
import { Thread } from '../thread';
import { accumulateBlock } from './accumulate';
import { isPlain } from './camera';
import { markContrast, markThinFeatures } from './mark';
import { blurOpenness, measureOpenness } from './openness';
import { refineBlock } from './refine';
import { sampleCenters } from './sample';

export enum PassKind {
  Openness,
  BlurOpenness,
  Centers,
  Mark,
  Refine,
  Paths,
}

export const LARGEST_TILE = 32;

/** One pass over the film, dealt to threads in square tiles. A pass reads only what earlier passes finished. */
@unmanaged
export class Pass {
  stage: Stage;
  kind: PassKind;
  /** A multiple of 4, up to LARGEST_TILE. */
  tileSize: i32;
  /** For paths: the samples to add. */
  firstSample: i32;
  endSample: i32;
}

export function renderTile(pass: Pass, tile: i32, thread: Thread): void {
  const stage = pass.stage;
  const size = pass.tileSize;
  const columns = (stage.film.width + size - 1) / size;
  const left = (tile % columns) * size;
  const top = (tile / columns) * size;
  const right = min(left + size, stage.film.width);
  const bottom = min(top + size, stage.film.height);
  if (pass.kind === PassKind.BlurOpenness) {
    for (let y = top; y < bottom; y++) blurOpenness(stage, y, left, right);
    return;
  }
  if (pass.kind === PassKind.Mark) {
    markContrast(stage, left, top, right, bottom, thread);
    if (isPlain(stage, left, top, size, thread)) return;
  }
  for (let y = top; y < bottom; y += 4) {
    for (let x = left; x < right; x += 4) {
      if (pass.kind === PassKind.Openness) measureOpenness(stage, x, y, thread);
      else if (pass.kind === PassKind.Centers) sampleCenters(stage, x, y, thread);
      else if (pass.kind === PassKind.Mark) markThinFeatures(stage, x, y, thread);
      else if (pass.kind === PassKind.Refine) refineBlock(stage, x, y, thread);
      else
        for (let sample = pass.firstSample; sample < pass.endSample; sample++)
          accumulateBlock(stage, x, y, sample, thread);
    }
  }
}
