import { execFileSync, spawnSync } from 'node:child_process';
import { chmodSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { encodeAscii, plane, renderFrames, Scene, saveAnimation, saveAscii, torus } from '../../src/node/index.js';
import { collect, temporaryFolder } from '../backends/support.js';
import { expectClose } from '../mesh/helpers.js';

const hasFfmpeg = spawnSync('ffmpeg', ['-version']).status === 0;
if (!hasFfmpeg) console.warn('ffmpeg is not on the path, so the tests that read video back are skipped.');
afterEach(() => vi.unstubAllEnvs());

const tumbling = () => new Scene().add(torus({ segments: 16, sides: 8 }).rotate(60, 'x'), { material: 'tomato' });
const turn = { width: 47, height: 33, turntable: true, duration: 0.5, fps: 12 };

function decode(path, ...decoder) {
  const output = ['-vf', 'scale=flags=accurate_rnd+full_chroma_int', '-f', 'rawvideo', '-pix_fmt', 'rgba', '-'];
  return execFileSync('ffmpeg', ['-v', 'error', ...decoder, '-i', `file:${path}`, ...output]);
}

function probe(path) {
  const args = ['-v', 'error', '-count_frames', '-show_streams', '-of', 'json', `file:${path}`];
  return JSON.parse(execFileSync('ffprobe', args)).streams[0];
}

async function pixelsOf(scene, options) {
  const frames = [];
  for await (const { data } of renderFrames(scene, options)) frames.push(data);
  return Buffer.concat(frames);
}

describe.skipIf(!hasFfmpeg)('read back by ffmpeg', { timeout: 60_000 }, () => {
  test.each([
    ['transparent', { background: 'transparent', ground: true }, '12/1'],
    ['opaque, with repeated frames', { frames: [0, 0, 3], fps: 12.5 }, '25/2'],
  ])('an APNG that is %s holds every pixel', async (_, options, rate) => {
    const path = join(temporaryFolder(), 'a.apng');
    await saveAnimation(tumbling(), path, { ...turn, ...options });
    const pixels = await pixelsOf(tumbling(), { ...turn, ...options });
    expect(decode(path, '-err_detect', 'crccheck+explode').equals(pixels)).toBe(true);
    expect(pixels.some((value, i) => i % 4 === 3 && value > 0 && value < 255)).toBe('background' in options);
    expect(probe(path).r_frame_rate).toBe(rate);
  });

  test("an APNG of text holds each frame's PNG", async () => {
    const [animation, still] = ['a.apng', 'a.png'].map((name) => join(temporaryFolder(), name));
    const options = { ...turn, columns: 12, rows: 5 };
    await saveAscii(tumbling(), animation, options);
    await saveAscii(tumbling(), still, { ...options, frame: 5 });
    expect(
      decode(animation)
        .subarray(5 * 4 * 120 * 100)
        .equals(decode(still)),
    ).toBe(true);
  });

  test.each([
    ['mp4', { codec_name: 'h264', width: 48, height: 34 }],
    ['webm', { codec_name: 'vp9', width: 47, height: 33 }],
  ])('an odd-sized .%s has its frames, colours and tags, whatever its name', async (ending, stream) => {
    const folder = temporaryFolder();
    const name = `-y %d $(a) 'b'; é.${ending}`;
    // Fully saturated, so that the wrong matrix would be out by 20 or more.
    await saveAnimation(tumbling(), join(folder, name), { ...turn, background: '#00e020', zoom: 0.3 });
    const tags = { color_range: 'tv', color_space: 'bt709', color_primaries: 'bt709', color_transfer: 'iec61966-2-1' };
    expect(probe(join(folder, name))).toMatchObject({ ...stream, ...tags, nb_read_frames: '6', r_frame_rate: '12/1' });
    const pixels = decode(join(folder, name));
    expectClose([...pixels.subarray(0, 3), ...pixels.subarray(-4, -1)], [0, 0xe0, 0x20, 0, 0xe0, 0x20], 4);
    expect(readdirSync(folder)).toEqual([name]);
  });

  test('a WebM keeps transparency, and is the same each time', async () => {
    const paths = ['a.webm', 'b.webm'].map((name) => join(temporaryFolder(), name));
    const options = { ...turn, background: 'transparent' };
    for (const path of paths) await saveAnimation(tumbling(), path, options);
    const alphaOf = (pixels) => pixels.filter((_, i) => i % 4 === 3);
    expectClose(alphaOf(decode(paths[0], '-c:v', 'libvpx-vp9')), alphaOf(await pixelsOf(tumbling(), options)), 40);
    expect(readFileSync(paths[0]).equals(readFileSync(paths[1]))).toBe(true);
    await expect(saveAnimation(tumbling(), `${paths[0]}.mp4`, options)).rejects.toThrow("an .mp4 can't be transparent");
  });

  test('a job that is stopped leaves the old file, and nothing else', async () => {
    const [folder, scratch] = [temporaryFolder(), temporaryFolder()];
    vi.stubEnv('TMPDIR', scratch);
    writeFileSync(join(folder, 'a.mp4'), 'old');
    const stopper = new AbortController();
    const options = { ...turn, signal: stopper.signal, onProgress: (done) => done > 0.5 && stopper.abort() };
    await expect(saveAnimation(tumbling(), join(folder, 'a.mp4'), options)).rejects.toThrow('aborted');
    expect([readdirSync(folder), readdirSync(scratch)]).toEqual([['a.mp4'], []]);
    expect(readFileSync(join(folder, 'a.mp4'), 'utf8')).toBe('old');
  });
});

test.skipIf(process.platform === 'win32').each([
  ['is missing', undefined, /needs ffmpeg, and there is none on the path.*\.apng or a \.gif/],
  ['lacks the encoder', 'echo " V mpeg4 "', /needs an ffmpeg with libx264/],
  [
    'fails midway',
    '[ "$2" = -encoders ] && echo " V libx264 " && exit; echo No space >&2; exit 1',
    /ffmpeg failed: No space/,
  ],
])('an ffmpeg that %s is reported, and nothing is saved', async (_, script, message) => {
  const [bin, folder] = [temporaryFolder(), temporaryFolder()];
  if (script) {
    writeFileSync(join(bin, 'ffmpeg'), `#!/bin/sh\n${script}\n`);
    chmodSync(join(bin, 'ffmpeg'), 0o755);
  }
  vi.stubEnv('PATH', bin);
  await expect(saveAnimation(tumbling(), join(folder, 'a.mp4'), turn)).rejects.toThrow(message);
  expect(readdirSync(folder)).toEqual([]);
});

test('without a turntable, duration repeats the animation or cuts it short', async () => {
  const scene = new Scene({ animation: { frames: 2, fps: 4 } }).add(plane(), {
    transform: [{ rotate: { start: 0, end: 90 }, axis: 'y' }],
  });
  const pages = String(await collect(encodeAscii(scene, 'txt', { duration: 1, columns: 20, rows: 8 }))).split('\f');
  expect(pages.map((page) => pages.indexOf(page))).toEqual([0, 1, 0, 1]);
  await expect(collect(encodeAscii(scene, 'cast', { duration: 1e6 }))).rejects.toThrow('too many frames in a duration');
});
