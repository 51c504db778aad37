import { createReadStream, rmSync } from 'node:fs';
import { mkdtemp } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { onExit } from 'signal-exit';
import { type FrameSelection, selectFrames } from '../backends/sequence.js';
import { MeshrayError } from '../error.js';
import { type RenderOptions, renderFrames } from '../render/render.js';
import type { Scene } from '../scene/scene.js';
import { steadyFraming, takeSnapshot, timeline } from '../scene/take-snapshot.js';
import { findEncoder, runFfmpeg } from './ffmpeg.js';

interface Container {
  /** Each encoder's options, best first. */
  encoders: Record<string, string>;
  hasAlpha: boolean;
  needsEvenSides: boolean;
  options: string;
}

const containers = {
  mp4: {
    encoders: { libx264: '-crf 17', libopenh264: '-rc_mode off -qmin 18 -qmax 18' },
    hasAlpha: false,
    needsEvenSides: true,
    options: '-movflags +faststart+write_colr',
  },
  webm: {
    encoders: { 'libvpx-vp9': '-crf 22 -b:v 0 -cpu-used 4 -row-mt 1' },
    hasAlpha: true,
    needsEvenSides: false,
    options: '',
  },
} satisfies Record<string, Container>;

/** Frames are sRGB, stored by the BT.709 matrix. Without full chroma input, ffmpeg 5 tints an odd width's last column. */
const toYuv = 'scale=out_color_matrix=bt709:out_range=tv:flags=bicubic+accurate_rnd+full_chroma_inp';
/** Newer ffmpegs take these only from the frames, and pass over the options of the same names. */
const colorTags = 'setparams=range=tv:colorspace=bt709:color_primaries=bt709:color_trc=iec61966-2-1';
/** An encoder's output depends on its number of threads, and a file would otherwise get a random id. */
const repeatable = '-threads 4 -fflags +bitexact';

/** The encoder of one kind of video file, for the table of formats. */
export const videoEncoder = (ending: keyof typeof containers) =>
  async function* (scene: Scene, options: RenderOptions & FrameSelection): AsyncGenerator<Uint8Array> {
    const { encoders, hasAlpha, needsEvenSides, options: muxing }: Container = containers[ending];
    const encoder = await findEncoder(Object.keys(encoders), ending);
    const framing = steadyFraming(scene, options);
    const { background, settings } = takeSnapshot(scene, { ...options, framing });
    const isTransparent = background === 'transparent';
    if (isTransparent && !hasAlpha) {
      throw new MeshrayError(`an .${ending} can't be transparent. Give a background, or save a .webm or an .apng.`);
    }
    const { frames: length, fps } = timeline(scene, options);
    const frames = selectFrames(options, length);
    async function* pixels() {
      for await (const { data } of renderFrames(scene, { ...options, framing, frames })) yield data;
    }

    const { width, height } = settings;
    const [right, bottom] = needsEvenSides ? [width % 2, height % 2] : [0, 0];
    const padding = `format=gbrp,pad=iw+${right}:ih+${bottom},fillborders=right=${right}:bottom=${bottom}:mode=smear`;
    const filters = [
      ...(right || bottom ? [padding] : []),
      toYuv,
      `format=${isTransparent ? 'yuva420p' : 'yuv420p'}`,
      colorTags,
    ];
    const command = `-f rawvideo -pixel_format rgba -video_size ${width}x${height} -framerate ${fps} -i pipe:0
      -vf ${filters.join()} -c:v ${encoder} ${encoders[encoder]} ${repeatable} ${muxing} -f ${ending}`;
    // A muxer goes back to write the index, so it needs a file. It gets one of ours, and never sees the user's name.
    yield* viaTempFile((path) => runFfmpeg([...command.split(/\s+/), `file:${path}`], pixels()));
  };

async function* viaTempFile(write: (path: string) => Promise<void>): AsyncGenerator<Uint8Array> {
  const folder = await mkdtemp(join(tmpdir(), 'meshray-')).catch((cause) => {
    throw new MeshrayError(
      `cannot make a temporary file in ${tmpdir()} (${cause.code}). Set TMPDIR to another folder.`,
    );
  });
  const discard = () => rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
  // Last, so that ffmpeg has been stopped by then.
  const stopWatchingExit = onExit(discard, { alwaysLast: true });
  try {
    await write(join(folder, 'video'));
    yield* createReadStream(join(folder, 'video'));
  } finally {
    discard();
    stopWatchingExit();
  }
}
