import { describe, expect, test } from 'vitest';
import {
  box,
  describeScene,
  loadModel,
  Mesh,
  measureScene,
  parseScene,
  render,
  Scene,
  sphere,
} from '../../../src/node/index.js';
import { takeSnapshot } from '../../../src/scene/take-snapshot.js';
import { tiny, workspace } from '../../cli/run.js';
import { expectNear } from '../support.js';

const cornersOf = ({ vertices, triangleIndices }) =>
  [...triangleIndices].flatMap((at) => [...vertices.subarray(3 * at, 3 * at + 3)]);
const soup = (corners, data = {}) =>
  new Mesh({ vertices: corners, triangles: Array.from({ length: corners.length / 3 }, (_, at) => at), ...data });
const objOf = (corners) =>
  corners
    .map((value, at) => `${at % 3 ? '' : 'v'} ${value}${at % 3 === 2 ? '\n' : ''}${at % 9 === 8 ? 'f -3 -2 -1\n' : ''}`)
    .join('');

/** The cube from −1 to 1, whose area is 24. */
const cube = cornersOf(box({ size: 2 }));
const speckAt = ([x, y, z], size = 0.01) => [x, y, z, x + size, y, z, x, y + size, z];
const at = (translate, scale = 1) => ({ transform: [{ scale }, { translate }] });
const withCube = () => new Scene().add(box({ size: 2 }));

function expectFramed(scene, min = [-1, -1, -1], max = [1, 1, 1]) {
  const { bounds } = measureScene(scene);
  expectNear([...bounds.min, ...bounds.max], [...min, ...max], 6);
}

const clearImage = { width: 2, height: 1, data: Uint8Array.of(9, 9, 9, 0, 9, 9, 9, 0) };
const invisibleMaterials = [
  { opacity: 0 },
  { opacity: 0.4, alphaMode: 'mask' },
  { alphaMode: 'blend', texture: { image: clearImage } },
];

describe("what isn't drawn doesn't count", () => {
  test.each([
    ['a triangle that is a point', soup([...cube, ...Array(9).fill(500)])],
    ['one just under the model', soup([...cube, ...Array(3).fill([0, -1.2, 0]).flat()])],
    ['one that is a line from the model', soup([...cube, 0, 0, 0, 0, -40, 0, 0, -90, 0])],
    [
      'a line in float32',
      soup([...cube, ...Float32Array.of(0.1, 0.2, 0.3, 100.1, 200.2, 300.3, 700.7, 1401.4, 2102.1)]),
    ],
  ])('%s', (_, mesh) => {
    const scene = new Scene().add(mesh);
    expectFramed(scene);
    const { subject, ground } = takeSnapshot(scene, { ground: true });
    expectNear([subject.radius, ...ground.point], [Math.sqrt(3), 0, -1, 0]);
    expect(scene.warnings).toEqual([]);
  });

  test.each([
    ['zero scale', box(), at([3, 0, 0], 0)],
    ['a scale that leaves a line', box(), at([3, 0, 0], [9, 0, 0])],
    ['a sheet that is squashed edge-on', soup(speckAt([0, 0, 0], 5)), at([3, 0, 0], [0, 1, 1])],
    ['zero scale on a group', withCube(), at([30, 0, 0], 0)],
    ['zero scale on the move', box(), at({ start: [0, 0, 0], end: [30, 0, 0] }, 0)],
    ...invisibleMaterials.map((material) => ['an invisible material', box({ size: 9 }), { material }]),
    ["a group's invisible material", withCube(), { ...at([3, 0, 0]), material: { opacity: 0 } }],
    [
      'clear vertices',
      soup(speckAt([0, 0, 0], 5), { colors: Array(12).fill(0) }),
      { material: { alphaMode: 'blend', vertexColors: true } },
    ],
  ])('%s', (_, content, options) => {
    const scene = withCube().add(content, options);
    expectFramed(scene);
    expect(scene.warnings).toEqual([]);
  });

  test('an invisible part, only in the copies that hide it', () => {
    const parts = [
      { name: 'body', start: 0, count: 12 },
      { name: 'sail', start: 12, count: 1 },
    ];
    const boat = new Scene().add(soup([...cube, ...speckAt([0, 0, 0], 5)], { parts }));
    const scene = new Scene().add(boat, { parts: { sail: { opacity: 0 } } });
    expectFramed(scene);
    expectFramed(scene.add(boat, at([0, -2, 0])), [-1, -3, -1], [5, 3, 1]);
  });

  test('but what is faint, flattened or about to grow does', () => {
    expectFramed(withCube().add(box({ size: 4 }), { material: { opacity: 0.01 } }), [-2, -2, -2], [2, 2, 2]);
    expectFramed(withCube().add(box({ size: 4 }), at([0, 0, 0], [1, 0, 1])), [-2, -1, -2], [2, 1, 2]);
    const growing = withCube().add(box({ size: 2 }), at([30, 0, 0], { start: 0, end: 1 }));
    growing.animation = { loop: false };
    expectFramed(growing, [-1, -1, -1], [31, 1, 1]);
  });
});

describe('a far speck is left out, with one warning', () => {
  const dust = Array.from({ length: 200 }, (_, step) => speckAt([0, 20 + step, step % 7], 0.001)).flat();
  const dense = cornersOf(sphere({ radius: 0.01 }).translate([0, 0, 300]));

  test.each([
    ['in the mesh', () => new Scene().add(soup([...cube, ...speckAt([2000, 0, 0])])), '1 triangle is'],
    [
      'first in the mesh, and quite near',
      () => new Scene().add(soup([...speckAt([0, -8, 0]), ...cube])),
      '1 triangle is',
    ],
    [
      'on several sides and at several scales',
      () =>
        new Scene().add(
          soup([
            ...cube,
            ...[
              [50, 0, 0],
              [-50, 0, 0],
              [0, 1e5, 0],
              [0, 0, -1e11],
            ].flatMap((place) => speckAt(place)),
          ]),
        ),
      '4 triangles are',
    ],
    ['as a trail of dust', () => new Scene().add(soup([...cube, ...dust])), '200 triangles are'],
    [
      'with more triangles than the model',
      () => new Scene().add(soup([...dense, ...cube])),
      `${(dense.length / 9).toLocaleString('en-US')} triangles are`,
    ],
    ['as an instance', () => withCube().add(box(), at([0, 900, 0], 0.005)), '12 triangles are'],
    [
      'as a mesh round the model',
      () => withCube().add(soup([...speckAt([99, 0, 0]), ...speckAt([-99, 0, 0])])),
      '2 triangles are',
    ],
  ])('%s', (_, make, count) => {
    const scene = make();
    expectFramed(scene);
    expectFramed(scene);
    expect(scene.warnings).toEqual([expect.stringContaining(`${count} far from the rest`)]);
  });

  test('in a mesh that moves, at every frame alike', () => {
    const scene = new Scene({ animation: { loop: false } });
    scene.add(soup([...cube, ...speckAt([2000, 0, 0])]), at({ start: [0, 0, 0], end: [0, 4, 0] }));
    expectFramed(scene, [-1, -1, -1], [1, 5, 1]);
    expect(takeSnapshot(scene, { frame: 70 }).camera).toEqual(takeSnapshot(scene).camera);
  });

  test.each([2e3, 1e6, 1e10, 1e17])('and at a distance of %d the picture is as without it', async (distance) => {
    const ball = cornersOf(sphere({ segments: 24 }));
    const options = { width: 48, height: 36, ground: true, background: 'white' };
    const { data: clean } = await render(soup(ball), options);
    const speck = speckAt([distance, 0, distance]);
    for (const scene of [soup([...ball, ...speck]), new Scene().add(soup(ball)).add(soup(speck))]) {
      const { data } = await render(scene, options);
      expect(data.reduce((sum, value, at) => sum + Math.abs(value - clean[at]), 0) / data.length).toBeLessThan(0.1);
    }
  });

  test("of a file, as soon as it is loaded and on the command's standard error", async () => {
    const scene = { objects: [{ shape: 'box' }, { shape: 'box', size: 0.01, ...at([900, 0, 0]) }] };
    const here = workspace({ 'a.obj': objOf([...cube, ...speckAt([2000, 0, 0])]), 'b.json': JSON.stringify(scene) });
    const model = await loadModel(here.path('a.obj'));
    expect(model.warnings).toEqual([expect.stringMatching(/a\.obj: 1 triangle is far/)]);
    expect(describeScene(model).bounds.max[0]).toBe(2000.01);
    const { status, stderr } = await here.run('render', 'a.obj', 'b.json', tiny);
    expect([status, stderr.match(/^warning: .*? far/gm)]).toEqual([
      0,
      ['warning: a.obj: 1 triangle is far', 'warning: b.json: 12 triangles are far'],
    ]);
  });
});

describe('all is framed, with no warning', () => {
  const bar = (size, center) => cornersOf(box({ size }).translate(center));
  const wire = Array.from({ length: 50 }, (_, step) => bar([1, 1e-5, 1e-5], [1.5 + step, 0, 0])).flat();

  test.each([
    ['two parts far apart', [cube, bar(2, [999, 0, 0])], 1000],
    ['a part with a hundredth of the area', [cube, bar(0.2, [99.9, 0, 0])], 100],
    ['a small part that is near enough to show', [cube, bar(0.05, [7.975, 0, 0])], 8],
    ['a speck close by', [cube, speckAt([2.99, 0, 0])], 3],
    ['a speck between two parts', [cube, speckAt([500, 0, 0]), bar(2, [999, 0, 0])], 1000],
    ['an antenna of one triangle', [cube, [1, 0, 0, 1, 0.0005, 0, 40, 0, 0]], 40],
    ['a wire with a bead on its end', [cube, wire, bar(0.01, [51.005, 0, 0])], 51.01],
    ['a speck on the way, and a part beyond', [cube, speckAt([20, 0, 0]), bar(0.5, [99.75, 0, 0])], 100],
  ])('%s', (_, parts, reach) => {
    const apart = parts.reduce((scene, part) => scene.add(soup(part)), new Scene());
    for (const scene of [new Scene().add(soup(parts.flat())), apart]) {
      expectFramed(scene, [-1, -1, -1], [reach, 1, 1]);
      expect(scene.warnings).toEqual([]);
    }
  });

  test('a tiny thing that flies in from afar', () => {
    const scene = withCube().add(box({ size: 0.01 }), at({ start: [99.995, 0, 0], end: [0, 0, 0] }));
    expectFramed(scene, [-1, -1, -1], [100, 1, 1]);
    expect(scene.warnings).toEqual([]);
  });

  test('a mesh of needles', () => {
    expectFramed(new Scene().add(soup([-1, -1, -1, 1, 1, 1, 1, 1, 1 - 1e-7])));
  });
});

describe('a file with nothing to see', () => {
  const gltfOf = (node, material) => {
    const uri = `data:application/octet-stream;base64,${Buffer.from(Float32Array.from(cube).buffer).toString('base64')}`;
    return JSON.stringify({
      asset: { version: '2.0' },
      scenes: [{ nodes: [0] }],
      nodes: [{ mesh: 0, ...node }],
      meshes: [{ primitives: [{ attributes: { POSITION: 0 }, material: 0 }] }],
      materials: [material],
      accessors: [{ bufferView: 0, componentType: 5126, count: 36, type: 'VEC3' }],
      bufferViews: [{ buffer: 0, byteLength: 432 }],
      buffers: [{ uri, byteLength: 432 }],
    });
  };
  const files = {
    'flat.obj': objOf([0, 0, 0, 1, 1, 1, 2, 2, 2]),
    'hidden.gltf': gltfOf({ scale: [0, 0, 0] }, {}),
    'clear.gltf': gltfOf({}, { alphaMode: 'BLEND', pbrMetallicRoughness: { baseColorFactor: [1, 1, 1, 0] } }),
    'hidden.json': JSON.stringify({ objects: [{ shape: 'box', transform: [{ scale: 0 }] }] }),
  };

  test.each(Object.keys(files))('%s is an error, and nothing is written', async (name) => {
    const here = workspace({ [name]: files[name] });
    for (const command of [['render', '-o', 'a.png'], ['render', '-o', 'a.gif'], ['ascii', '-o', 'a.txt'], ['info']]) {
      const { status, stdout, stderr } = await here.run(command, name, '--quiet');
      expect([status, stdout, stderr]).toEqual([1, '', expect.stringMatching(`^${name}: nothing in it can be seen`)]);
    }
    expect(here.list()).toEqual([name]);
  });

  test('is refused inside a scene too, until something shows', async () => {
    const model = await loadModel(workspace(files).path('clear.gltf'));
    expect(() => describeScene(new Scene().add(model))).toThrow('clear.gltf: nothing in it can be seen');
    expect(describeScene(new Scene().add(model, { material: 'gold' })).triangles).toBe(12);
    expect(describeScene(withCube().add(model)).triangles).toBe(24);
  });

  test('but an animation may start from nothing', async () => {
    const scene = await parseScene(
      JSON.stringify({ objects: [{ shape: 'box', ...at([0, 0, 0], { start: 0, end: 1 }) }] }),
    );
    expect(describeScene(scene).area).toBe(0);
  });
});
