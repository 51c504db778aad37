import { describe, expect, test } from 'vitest';
import { readScene } from '../../src/formats/scene-file/read-scene.js';
import { listClips, setClip } from '../../src/scene/animation/clips.js';
import { Scene } from '../../src/scene/scene.js';
import { placeInstances, takeSnapshot, timeline } from '../../src/scene/take-snapshot.js';
import { coverage, expectNear, transformPoint } from '../scene/support.js';
import { animatedGltf, hinge, turnAboutZ } from './animated.js';
import { memoryFiles } from './samples.js';

/** The first mesh at a time, in a scene that holds its last pose. */
function at(scene, seconds) {
  scene.animation = { loop: false, frames: 1000 };
  return placeInstances(scene, { fps: 100, frame: 100 * seconds })[0];
}
const vertexOf = ({ mesh, matrix }, vertex) => transformPoint(matrix, mesh.vertices.subarray(3 * vertex));
const normalOf = ({ mesh }, vertex) => {
  const index = mesh.normalIndices[mesh.triangleIndices.indexOf(vertex)];
  return mesh.vertexNormals.subarray(3 * index, 3 * index + 3);
};

/** Where one channel takes a point at each of some times. */
async function pathOf(channel, point, ...times) {
  const file = animatedGltf();
  file.addClip('a', channel);
  const scene = await file.read();
  expect(scene.warnings).toEqual([]);
  return times.flatMap((time) => transformPoint(at(scene, time).matrix, point));
}

const slide = (x, seconds = 1) => ({ path: 'translation', times: [0, seconds], values: [0, 0, 0, x, 0, 0] });

describe('interpolation', () => {
  const keys = { path: 'translation', times: [1, 2, 4], values: [2, 0, 0, 4, 0, 0, 0, 8, 0] };

  test('linear keys are joined by lines, and hold before the first and after the last', async () => {
    expectNear(await pathOf(keys, [0, 0, 0], 0, 1.25, 3.5, 9), [2, 0, 0, 2.5, 0, 0, 1, 6, 0, 0, 8, 0]);
  });

  test('a step holds until the next key', async () => {
    const found = await pathOf({ ...keys, interpolation: 'STEP' }, [0, 0, 0], 1.99, 2, 3.99, 4);
    expectNear(found, [2, 0, 0, 4, 0, 0, 4, 0, 0, 0, 8, 0]);
  });

  test('a step lands on its frame, though float32 puts its time just after', async () => {
    expect(Math.fround(0.1)).toBeGreaterThan(0.1);
    const channel = { ...keys, times: [0, 0.1, 1], interpolation: 'STEP' };
    expectNear(await pathOf(channel, [0, 0, 0], 0.1), [4, 0, 0]);
  });

  test('a cubic with the values and slopes of t³ and t² is t³ and t²', async () => {
    const unused = [99, 99, 99];
    const values = [unused, [1, 1, 0], [3, 2, 0], [27, 6, 0], [27, 9, 0], unused];
    const channel = { path: 'translation', interpolation: 'CUBICSPLINE', times: [1, 3], values };
    expectNear(await pathOf(channel, [0, 0, 0], 0, 1.5, 2.5, 5), [1, 1, 0, 3.375, 2.25, 0, 15.625, 6.25, 0, 27, 9, 0]);
  });

  test.each([1, -1])('a rotation turns at a steady rate by the short way, with a sign of %i', async (sign) => {
    const values = [turnAboutZ(0), turnAboutZ(120).map((part) => sign * part)];
    expectNear(await pathOf({ path: 'rotation', values }, [1, 0, 0], 0.25), [Math.sqrt(3) / 2, 0.5, 0], 6);
  });

  test('a cubic rotation is normalised', async () => {
    const flat = [0, 0, 0, 0];
    const values = [flat, turnAboutZ(0), flat, flat, turnAboutZ(180), flat];
    // A quarter of the way, the Hermite weights are 27/32 and 5/32.
    const angle = 2 * Math.atan2(5, 27);
    const found = await pathOf({ path: 'rotation', interpolation: 'CUBICSPLINE', values }, [1, 0, 0], 0.25);
    expectNear(found, [Math.cos(angle), Math.sin(angle), 0], 6);
  });

  test("a scale acts inside the node's own rotation and translation, and its parent's clip", async () => {
    const file = animatedGltf();
    file.json.nodes = [{ children: [1] }, { mesh: 0, rotation: turnAboutZ(90), translation: [0, 0, 5] }];
    file.addClip('a', slide(8), { node: 1, path: 'scale', values: [1, 1, 1, 5, 1, 1] });
    expectNear(transformPoint(at(await file.read(), 0.5).matrix, [1, 0, 0]), [4, 3, 5]);
  });
});

describe('skins', () => {
  test('joints carry vertices and normals, and a shared vertex gets their mean', async () => {
    const posed = at(await hinge().read(), 1);
    expectNear(
      [0, 2, 4].flatMap((vertex) => vertexOf(posed, vertex)),
      [0, 0, 0, 1, 0, 0, 1, 0, 1],
      6,
    );
    const normals = [0, 2, 4].flatMap((vertex) => [...normalOf(posed, vertex)]);
    expectNear(normals, [0, 0, 1, -Math.SQRT1_2, 0, Math.SQRT1_2, -1, 0, 0], 6);
  });

  test('normals that were made for it follow its faces', async () => {
    const posed = at(await hinge().read({ smooth: 30 }), 1);
    expectNear([...normalOf(posed, 0), ...normalOf(posed, 4)], [0, 0, 1, -1, 0, 0], 6);
  });

  test('a primitive with no joints or normals stays put beside one that has them', async () => {
    const file = hinge();
    const { attributes, indices } = file.primitive;
    file.json.meshes[0].primitives.unshift({ attributes: { POSITION: attributes.POSITION }, indices });
    const posed = at(await file.read(), 1);
    expectNear([...vertexOf(posed, 4), ...vertexOf(posed, 10)], [2, 0, 0, 1, 0, 1], 6);
    expectNear([...normalOf(posed, 4), ...normalOf(posed, 10)], [0, 0, 1, -1, 0, 0], 6);
  });

  test.each([2, 100])('the camera holds still, and just fits the whole clip, with %i columns', async (columns) => {
    const file = hinge(columns, columns);
    file.addClip('Swing', { node: 1, path: 'rotation', times: [0, 1, 2], values: [0, 170, 0].map(turnAboutZ) });
    const scene = await file.read({ clip: 'Swing' });
    const snapshots = [0, 8, 15, 22, 30].map((frame) => takeSnapshot(scene, { frame }));
    expect(snapshots[4].camera).toEqual(snapshots[0].camera);
    const seen = coverage(...snapshots);
    expect(Math.max(-seen.left, seen.right, -seen.bottom, seen.top)).toBeCloseTo(0.9, 1);
  });
});

describe('morph targets', () => {
  const triangle = {
    vertices: [
      [0, 0, 0],
      [1, 0, 0],
      [0, 1, 0],
    ],
    faces: [[0, 1, 2]],
  };
  const sparse = (file, vertex, delta, rest) => {
    const indices = { bufferView: file.addView(Uint8Array.of(vertex)), componentType: 5121 };
    const changes = { count: 1, indices, values: { bufferView: file.addView(Float32Array.from(delta)) } };
    return file.json.accessors.push({ componentType: 5126, type: 'VEC3', count: 3, sparse: changes, ...rest }) - 1;
  };

  test('dense, sparse and overlaid targets add up by their weights, in the animated node alone', async () => {
    const file = animatedGltf(triangle);
    const ones = new Float32Array(9).fill(1);
    file.primitive.targets = [
      { POSITION: file.add(ones, 3) },
      { POSITION: sparse(file, 1, [8, 0, 0]) },
      { POSITION: sparse(file, 1, [0, 0, 16], { bufferView: file.addView(ones) }) },
    ];
    file.json.scenes[0].nodes.push(file.json.nodes.push({ mesh: 0 }) - 1);
    file.addClip('a', { path: 'weights', values: [0, 0, 0, 2, 1, 0.5] });
    const scene = await file.read();
    const posed = at(scene, 0.5);
    expectNear([...vertexOf(posed, 0), ...vertexOf(posed, 1)], [1.25, 1.25, 1.25, 6, 1, 5]);
    expectNear(vertexOf(placeInstances(scene, { frame: 15 })[1], 1), [1, 0, 0]);
  });

  test('they come before the skin, and move normals too', async () => {
    const file = hinge();
    const each = (delta) => file.add(Float32Array.from(Array(6).fill(delta).flat()), 3);
    file.primitive.targets = [{ POSITION: each([1, 0, 0]), NORMAL: each([0, 1, -1]) }];
    file.json.meshes[0].weights = [1];
    const posed = at(await file.read(), 1);
    expectNear([...vertexOf(posed, 4), ...normalOf(posed, 4)], [1, 0, 2, 0, 1, 0], 6);
  });

  test('a sparse one costs nothing for the entries that it claims', async () => {
    const file = animatedGltf(triangle);
    // Spread out, these would take 37 GB.
    file.primitive.targets = Array.from({ length: 64 }, () => ({
      POSITION: sparse(file, 2, [0, 1, 0], { count: 48e6 }),
    }));
    file.addClip('a', { path: 'weights', values: [Array(64).fill(0), Array(64).fill(1)] });
    const before = process.memoryUsage().arrayBuffers;
    const scene = await file.read();
    expect(process.memoryUsage().arrayBuffers - before).toBeLessThan(1e7);
    expectNear(vertexOf(at(scene, 0.5), 2), [0, 33, 0]);
  });

  test('one that sends a vertex to NaN is an error that names the clip', async () => {
    const file = animatedGltf(triangle);
    file.primitive.targets = [{ POSITION: sparse(file, 2, [Number.NaN, 0, 0]) }];
    file.addClip('Melt', { path: 'weights', values: [0, 1] });
    const scene = await file.read();
    expect(() => at(scene, 0.5)).toThrow('a.gltf: 0.5 s into the clip "Melt", a vertex is NaN or infinite');
  });
});

function twoClips() {
  const file = animatedGltf();
  file.json.nodes[0] = { mesh: 0, name: 'thing', translation: [-1, 0, 0] };
  file.addClip('Slow Walk', slide(2, 2));
  file.addClip(undefined, slide(3, 0.5));
  return file;
}
const xAt = (scene, frame, options?) => placeInstances(scene, { frame, ...options }).map(({ matrix }) => matrix[12]);

describe('choosing a clip', () => {
  test.each([
    [undefined, 60, 0.2],
    ['slow-walk', 60, 0.2],
    [1, 15, 1.2],
    ['1', 15, 1.2],
    ['animation_1', 15, 1.2],
    ['none', 1, -1],
  ])('%s has %i frames, and is at x = %d in frame 6', async (clip, frames, x) => {
    const scene = await twoClips().read({ clip });
    expect(timeline(scene).frames).toBe(frames);
    expectNear(xAt(scene, 6), [x]);
  });

  test.each(['Run', 2])('%s is an error that lists the clips', async (clip) => {
    await expect(twoClips().read({ clip })).rejects.toThrow(
      `a.gltf: it has no clip ${JSON.stringify(clip)}. Choose from 0 ("Slow Walk"), 1 ("animation_1").`,
    );
  });

  test('a loaded scene lists its clips, and switches between them', async () => {
    const scene = new Scene().add(await twoClips().read());
    setClip(scene, 1);
    expect(listClips(scene)).toEqual([
      { name: 'Slow Walk', duration: 2, isPlaying: false },
      { name: 'animation_1', duration: 0.5, isPlaying: true },
    ]);
    expectNear(xAt(scene, 6), [1.2]);
    setClip(scene, 'none');
    expect([listClips(scene).some(({ isPlaying }) => isPlaying), xAt(scene, 6)]).toEqual([false, [-1]]);
    expect(() => setClip(scene, 'Run')).toThrow('the scene has no clip "Run"');
  });

  test('each model in a scene file has its own, a short one repeats, and the option overrides', async () => {
    const files = memoryFiles({ 'a.gltf': twoClips().bytes(), 'b.gltf': hinge().bytes() });
    const objects = [{ model: 'a.gltf' }, { model: 'a.gltf', clip: 1 }, { model: 'a.gltf', clip: 'none' }];
    const read = (clip?) => readScene(JSON.stringify({ objects: [...objects, { model: 'b.gltf' }] }), { files, clip });
    const scene = await read();
    expect([timeline(scene).frames, listClips(scene).length]).toEqual([60, 3]);
    expectNear(xAt(scene, 21), [0.7, 1.2, -1, 0]);
    expectNear(xAt(await read('slow walk'), 21), [0.7, 0.7, 0.7, 0]);
    expectNear(xAt(await read('bend'), 21), [0.7, 1.2, -1, 0]);
  });

  test("a step that a script adds goes with the clip's, and one that it replaces is its own", async () => {
    const scene = await twoClips().read();
    scene.get('thing').transform.push({ scale: 3, about: [0, 0, 0] });
    expectNear(xAt(scene, 6), [0.6]);
    scene.get('thing').transform = [{ translate: [7, 0, 0] }];
    expectNear(xAt(scene, 6), [7]);
  });
});

describe('the length', () => {
  test('frame N is at N / fps seconds', async () => {
    const scene = await twoClips().read();
    expect(timeline(scene, { fps: 12 }).frames).toBe(24);
    expectNear([...xAt(scene, 18, { fps: 12 }), ...xAt(scene, 24 + 18, { fps: 12 })], [1.5, 1.5]);
  });

  test('with no loop, the last frame is the last pose', async () => {
    const scene = await twoClips().read();
    scene.animation.loop = false;
    expect([timeline(scene).frames, xAt(scene, 60), xAt(scene, 99)]).toEqual([61, [2], [2]]);
  });

  test('a turntable takes the whole number of clips that is nearest to its usual length', async () => {
    const file = animatedGltf();
    file.addClip('a', slide(1, 1.5));
    expect(timeline(await file.read(), { turntable: true }).frames).toBe(3 * 45);
  });
});

describe('warnings', () => {
  test.each([
    [{ times: [0, 2, 1], values: Array(9).fill(0) }, 'the times of its keys are not in order'],
    [{ values: [0, 0, 0] }, 'it has 1 entries, but 2 are needed'],
    [{ values: [0, 0, 0, Number.NaN, 0, 0] }, 'not a finite number'],
    [{ interpolation: 'BEZIER' }, 'expected one of STEP, LINEAR, CUBICSPLINE'],
    [{ node: 9 }, 'there is no nodes[9]'],
  ])('a channel with %j is left out, and the rest plays', async (fault, problem) => {
    const file = animatedGltf();
    file.addClip('a', { ...slide(1), path: 'scale', ...fault }, slide(2));
    const scene = await file.read();
    expect(scene.warnings).toEqual([expect.stringContaining(problem)]);
    expectNear(xAt(scene, 15), [1]);
  });

  test("a pointer to a node's translation plays, and one to a material is named", async () => {
    const file = animatedGltf();
    file.addClip('a', slide(2), slide(2));
    for (const [index, pointer] of ['/nodes/0/translation', '/materials/0/emissiveFactor'].entries()) {
      file.json.animations[0].channels[index].target = {
        path: 'pointer',
        extensions: { KHR_animation_pointer: { pointer } },
      };
    }
    const scene = await file.read();
    expect(scene.warnings).toEqual([expect.stringContaining('left out: animations of materials')]);
    expectNear(xAt(scene, 15), [1]);
  });

  test("the motion of a file's camera is named only if that camera is used", async () => {
    const file = animatedGltf();
    file.json.cameras = [{ type: 'perspective', perspective: { yfov: 1 } }];
    file.json.scenes[0].nodes.push(file.json.nodes.push({ camera: 0, translation: [0, 0, 9] }) - 1);
    file.addClip('a', { ...slide(1), node: 1 });
    expect((await file.read()).warnings).toEqual([]);
    expect((await file.read({ camera: 0 })).warnings).toEqual(['a.gltf: left out: the motion of its camera']);
  });
});
