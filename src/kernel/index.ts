import { DenoiseJob, denoiseRun } from './denoise/denoise';
import { DevelopJob, developRow } from './film/develop';
import { Pass, renderTile } from './film/tile';
import { field, nth, read } from './maths/memory';
import { probeCutaway } from './shading/cutaway';
import { Ground, shadeGroundRow, smoothGroundRow } from './shading/ground';
import { halveRow, Level } from './shading/image';
import { BlurJob, blurRow } from './shading/panorama';
import { Stage } from './stage';
import { Thread } from './thread';
import { CastJob, castRows } from './trace/cast';
import { makeBoxes, sliceBoxes } from './tree/boxes';
import { BuildJob, buildBranch, Tree } from './tree/build';
import { makeLeaves, NodeRange } from './tree/leaves';

// What the host needs in order to allocate for the kernel.
export { RUN_PIXELS } from './denoise/denoise';
export { ENOUGH_GUIDES, GUIDES_PER_SAMPLE } from './denoise/sharpen';
export { MOST_TAPS } from './denoise/smooth';
export { LARGEST_TILE } from './film/tile';
export { ENCODING_STEPS } from './shading/image';
export { MOST_VIEWS } from './shading/lamp-view';
export { MOST_BRANCHES } from './shading/shade';
export { STACK_BYTES } from './trace/boxes';
export { MOST_LAYERS } from './trace/filter';
export { PACKET_SIZE, QUADS } from './trace/packet';
export { STREAM_SIZE, WALKER_BYTES } from './trace/stream';
export { DEEPEST_NODE, SMALL_BRANCH, TINY_MESH } from './tree/build';
export { BIN_COUNT } from './tree/split';

export enum JobKind {
  MakeBoxes,
  SliceBoxes,
  Branches,
  Leaves,
  HalveImage,
  BlurPanorama,
  ShadeGround,
  SmoothGround,
  ProbeCutaway,
  Tiles,
  Denoise,
  Develop,
  Cast,
}

/** Work in `count` items, which threads may do in any order. `subject` is the struct that its kind works on. */
@unmanaged
export class Job {
  kind: JobKind;
  subject: usize;
  count: i32;
  next: i32;
}

/** The kernel's one entry point: claims a job's next item and does it. Gives false if none was left. */
export function step(job: Job, thread: Thread): bool {
  const item = atomic.add<i32>(field(job, offsetof<Job>('next')), 1);
  if (item >= job.count) return false;
  const subject = job.subject;
  switch (job.kind) {
    case JobKind.MakeBoxes:
      makeBoxes(read<Tree>(subject, item));
      break;
    case JobKind.SliceBoxes:
      sliceBoxes(read<Tree>(subject, item));
      break;
    case JobKind.Branches:
      buildBranch(changetype<BuildJob>(subject), item, thread);
      break;
    case JobKind.Leaves:
      makeLeaves(nth(changetype<NodeRange>(subject), item));
      break;
    case JobKind.HalveImage:
      halveRow(changetype<Level>(subject), item);
      break;
    case JobKind.BlurPanorama:
      blurRow(changetype<BlurJob>(subject), item);
      break;
    case JobKind.ShadeGround:
      shadeGroundRow(changetype<Stage>(subject), item, thread);
      break;
    case JobKind.SmoothGround:
      smoothGroundRow(changetype<Ground>(subject), item);
      break;
    case JobKind.ProbeCutaway:
      probeCutaway(changetype<Stage>(subject), item, thread);
      break;
    case JobKind.Tiles:
      thread.tilesDone++;
      renderTile(changetype<Pass>(subject), item, thread);
      break;
    case JobKind.Denoise:
      denoiseRun(changetype<DenoiseJob>(subject), item, thread);
      break;
    case JobKind.Develop:
      developRow(changetype<DevelopJob>(subject), item);
      break;
    case JobKind.Cast:
      castRows(changetype<CastJob>(subject), item, thread);
      break;
  }
  return true;
}
