// The loader thread runs the script that the build makes, and `npm test` builds first.
import { readdirSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { loaderHost } from '../../src/loader/host.js';
import {
  describeScene,
  limits,
  listClips,
  loadModel,
  loadScene,
  MeshrayError,
  parseScene,
  render,
} from '../../src/node/index.js';
import { workspace } from '../cli/run.js';
import { hinge } from '../formats/animated.js';
import { obj, png, tetrahedron } from '../formats/samples.js';
import { instancedGltf, uploads } from './uploads.js';

const { signal } = new AbortController();
const view = { width: 32, height: 24, samples: 1, frame: 7 };

async function outcomeOf(loading, options = {}) {
  const scene = await loading;
  const { data } = await render(scene, { ...view, ...options });
  return { data, description: describeScene(scene), warnings: scene.warnings, files: scene.files };
}

describe('a load with a signal gives what one without gives', () => {
  it.each(Object.keys(uploads))('for %s', async (name) => {
    const bytes = await uploads[name]();
    const expected = await outcomeOf(loadModel(bytes, { name }));
    expect(expected.warnings).toEqual([]);
    expect(await outcomeOf(loadModel(bytes, { name, signal }), { signal })).toEqual(expected);
    expect(bytes.length).toBeGreaterThan(0);
  });

  it.each(readdirSync('scenes').filter((name) => name.endsWith('.json')))('for scenes/%s', async (name) => {
    const path = `scenes/${name}`;
    expect(await outcomeOf(loadScene(path, { signal }))).toEqual(await outcomeOf(loadScene(path)));
  });

  it('for side files, under the same rules', async () => {
    const { path } = workspace({
      'in/a.obj': `mtllib a.mtl\nusemtl m\n${obj(tetrahedron)}`,
      'in/a.mtl': 'newmtl m\nmap_Kd t.png\nmap_Ke ../outside.png',
      'in/t.png': png(1, [[255, 0, 0]]),
      'outside.png': png(1, [[0, 255, 0]]),
    });
    const seen = [];
    const outcome = await outcomeOf(loadModel(path('in/a.obj'), { signal, onFile: (_, bytes) => seen.push(bytes) }));
    expect(outcome).toEqual(await outcomeOf(loadModel(path('in/a.obj'))));
    expect(outcome.warnings).toEqual([expect.stringContaining('it is outside')]);
    expect(seen.filter((bytes) => bytes?.length > 0)).toHaveLength(3);
  });

  it('for the clip that was chosen', async () => {
    const scene = await loadModel(await uploads['skinned.gltf'](), { clip: 'none', signal });
    expect(listClips(scene).map(({ isPlaying }) => isPlaying)).toEqual(hinge().json.animations.map(() => false));
  });

  it('for errors, even those that show only at a later frame', async () => {
    await expect(parseScene('{ "objects": [{ "shape": "tors" }] }', { signal })).rejects.toThrow(
      expect.objectContaining({ constructor: MeshrayError, message: expect.stringMatching(/^scene:1:\d+ .*"torus"/) }),
    );
    const camera = { position: { start: [0, 0, 2], end: [0, 0, -2] }, target: [0, 0, 0] };
    const scene = await parseScene(JSON.stringify({ camera, objects: [{ shape: 'box' }] }), { signal });
    await expect(render(scene, { ...view, frame: 60 })).rejects.toThrow(/^scene:1:\d+ camera/);
  });
});

describe('signal', () => {
  const reason = new Error('enough');

  it('refuses at once if it has aborted', async () => {
    await expect(loadModel('no-such-file.stl', { signal: AbortSignal.abort(reason) })).rejects.toBe(reason);
    await expect(parseScene('{}', { signal: 5 })).rejects.toThrow('signal: expected an AbortSignal');
  });

  it('stops loads that are running or queued, and harms no later one', async () => {
    const [stop, bytes] = [new AbortController(), await uploads['rack.step']()];
    const count = loaderHost().cores() + 6;
    const loads = Array.from({ length: count }, () =>
      loadModel(bytes, { signal: stop.signal }).catch((error) => error),
    );
    setTimeout(() => stop.abort(reason), 20);
    expect(new Set(await Promise.all(loads))).toEqual(new Set([reason]));
    expect(describeScene(await loadModel(await uploads['text.stl'](), { signal })).triangles).toBe(4);
  });

  it('stops a load that is waiting for a side file', async () => {
    const { path } = workspace({ 'a.obj': `mtllib a.mtl\nusemtl m\n${obj(tetrahedron)}`, 'a.mtl': 'newmtl m' });
    const stop = new AbortController();
    const onFile = (name) => name.endsWith('.mtl') && stop.abort(reason);
    await expect(loadModel(path('a.obj'), { signal: stop.signal, onFile })).rejects.toBe(reason);
  });
});

describe('limits', () => {
  it.each(Object.keys(uploads))('refuse too many triangles in %s', async (name) => {
    await expect(loadModel(await uploads[name](), { name, limits: { triangles: 1 } })).rejects.toThrow(
      /too many (triangles|faces).*the limit is 1$/,
    );
  });

  it('of loads that overlap are each their own', async () => {
    const bytes = instancedGltf(10);
    const bounds = [9, 10, undefined, 3, 11, 9, undefined, 10];
    const loads = bounds.map((instances) => loadModel(bytes, instances ? { limits: { instances } } : { signal }));
    const outcomes = await Promise.allSettled([...loads, loadModel(bytes)]);
    expect(outcomes.map(({ reason }) => reason?.message.split(' ').at(-1))).toEqual(
      [...bounds, 10].map((bound) => (bound < 10 ? String(bound) : undefined)),
    );
    expect(limits.instances).toBe(1_000_000);
  });

  it.each([
    [{ imageSide: 99 }, { image: { width: 100, height: 10 } }],
    [{ imagePixels: 999 }, { image: { width: 100, height: 10 } }],
    [{ samples: 4 }, { render: { samples: 5 } }],
    [{ bounces: 4 }, { render: { bounces: 5 } }],
    [{ frames: 4 }, { animation: { frames: 5 } }],
    [{ lights: 0 }, { lights: [{ type: 'ambient' }] }],
    [{ characters: 2 }, { objects: [{ shape: 'text', text: 'abc' }] }],
    [{ nesting: 1 }, { objects: [{ objects: [{ objects: [{ shape: 'box' }] }] }] }],
  ])('hold a scene file to %o', async (lowered, fields) => {
    const text = JSON.stringify({ objects: [{ shape: 'box' }], ...fields });
    const [[name, max]] = Object.entries(lowered);
    await expect(parseScene(text, { limits: lowered })).rejects.toThrow(new RegExp(`limit is ${max}|nest ${max} deep`));
    await parseScene(text, { limits: { [name]: max + 1 } });
  });

  it('can only be lowered, and must exist', async () => {
    await expect(parseScene('{}', { limits: { lights: 1025 } })).rejects.toThrow(
      'limits.lights: must be at most 1,024',
    );
    await expect(parseScene('{}', { limits: { triangle: 5 } })).rejects.toThrow('Did you mean "triangles"?');
  });
});
