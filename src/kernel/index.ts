import { AlbedoJob, tabulateAlbedoRow } from './bsdf/tabulate';
import { BuildJob, BuildScratch, buildSubtree } from './bvh/build';
import { Bvh } from './bvh/bvh';
import { makeLeaves, NodeRange } from './bvh/leaves';
import { makeBoxes, sliceBoxes } from './bvh/primitives';
import { Refit, refitBvh } from './bvh/refit';
import { denoiseRun } from './denoise/denoise';
import { DenoiseJob, DenoiseScratch } from './denoise/job';
import { probeCutaway } from './film/cutaway';
import { drawEdges, EdgeRun } from './film/lines';
import { Render } from './film/render';
import { ResolveJob, resolveRow } from './film/resolve';
import { Pass, renderTile } from './film/tile';
import { indexPhotons, PhotonMap } from './integrators/photon-map';
import { ShadowCatcher } from './integrators/scene';
import { blurCatcherRow, traceCatcherRow } from './integrators/shadow-catcher';
import { tracePhotons } from './integrators/trace-photons';
import { PrefilterJob, prefilterRow, resampleRow } from './lights/equirect';
import { allocate, allocateFrom } from './maths/allocate';
import { field, nth, read } from './maths/memory';
import { downsampleRow, MipLevel } from './surface/mipmap';
import { CastJob, castRows } from './trace/cast';

// What the host needs in order to plan the kernel's work.
export { ALBEDO_SIZE } from './bsdf/albedo-table';
export { SMALL_SUBTREE, TINY_MESH } from './bvh/build';
export { RUN_PIXELS } from './denoise/denoise';
export { FEATURES_PER_SAMPLE, MAX_FEATURE_SAMPLES } from './denoise/refine-features';
export { MAX_TILE } from './film/scratch';
export { PHOTON_RUN } from './integrators/trace-photons';
export { MAX_LIGHT_BUFFERS } from './lights/lighting';
export { ENCODING_STEPS } from './surface/mipmap';
export { STREAM_SIZE } from './trace/stream';

/** One thread's scratch space. */
@unmanaged
export class Thread extends DenoiseScratch {
  build: BuildScratch = new BuildScratch();
}

/** Makes a `Thread` at `address`, and gives the address that it ends at. */
export function createThread(address: usize): usize {
  allocateFrom(address);
  new Thread();
  return allocate(0);
}

export enum JobKind {
  MakeBoxes,
  SliceBoxes,
  Subtrees,
  Leaves,
  Refit,
  Downsample,
  Prefilter,
  Resample,
  TabulateAlbedo,
  TraceCatcher,
  BlurCatcher,
  ProbeCutaway,
  DrawEdges,
  TracePhotons,
  IndexPhotons,
  Tiles,
  Denoise,
  Resolve,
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
      makeBoxes(read<Bvh>(subject, item));
      break;
    case JobKind.SliceBoxes:
      sliceBoxes(read<Bvh>(subject, item));
      break;
    case JobKind.Subtrees:
      buildSubtree(changetype<BuildJob>(subject), item, thread.build);
      break;
    case JobKind.Leaves:
      makeLeaves(nth(changetype<NodeRange>(subject), item));
      break;
    case JobKind.Refit:
      refitBvh(read<Refit>(subject, item), thread.build.bounds);
      break;
    case JobKind.Downsample:
      downsampleRow(changetype<MipLevel>(subject), item);
      break;
    case JobKind.Prefilter:
      prefilterRow(changetype<PrefilterJob>(subject), item);
      break;
    case JobKind.Resample:
      resampleRow(changetype<PrefilterJob>(subject), item);
      break;
    case JobKind.TabulateAlbedo:
      tabulateAlbedoRow(changetype<AlbedoJob>(subject), item, thread.bsdf.specular);
      break;
    case JobKind.TraceCatcher:
      traceCatcherRow(changetype<Render>(subject), item, thread);
      break;
    case JobKind.BlurCatcher:
      blurCatcherRow(changetype<ShadowCatcher>(subject), item);
      break;
    case JobKind.ProbeCutaway:
      probeCutaway(changetype<Render>(subject), item, thread);
      break;
    case JobKind.DrawEdges:
      drawEdges(nth(changetype<EdgeRun>(subject), item), thread);
      break;
    case JobKind.TracePhotons:
      tracePhotons(changetype<Render>(subject), item, changetype<Render>(subject).seed, thread);
      break;
    case JobKind.IndexPhotons:
      indexPhotons(changetype<PhotonMap>(subject));
      break;
    case JobKind.Tiles:
      thread.tilesDone++;
      renderTile(changetype<Pass>(subject), item, thread);
      break;
    case JobKind.Denoise:
      denoiseRun(changetype<DenoiseJob>(subject), item, thread);
      break;
    case JobKind.Resolve:
      resolveRow(changetype<ResolveJob>(subject), item);
      break;
    case JobKind.Cast:
      castRows(changetype<CastJob>(subject), item, thread);
      break;
  }
  return true;
}
