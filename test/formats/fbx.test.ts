import { deflateSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { describeScene, listClips } from '../../src/node/index.js';
import { placeInstances } from '../../src/scene/take-snapshot.js';
import { binaryFbx, fbxRecords, properties, textFbx } from './loader-files.js';
import { measure, near } from './measure.js';
import { letterU, png, read, tetrahedron } from './samples.js';

const SECOND = 46_186_158_000;
const numbers = (...values) => Float64Array.from(values);
const material = (id, name, ...rows) => ['Material', [id, `Material::${name}`, ''], [properties(...rows)]];
const texture = (id, path) => ['Texture', [id, 'Texture::', ''], [['RelativeFilename', [path]]]];
const layer = (kind, mapping, reference, ...data) => [
  `LayerElement${kind}`,
  [0],
  [['MappingInformationType', [mapping]], ['ReferenceInformationType', [reference]], ...data],
];

/** A clip in which one number of `owner`'s property goes from 0 to `end` in a second. */
const clip = (owner, property, kind, axis, end) => ({
  objects: [
    ['AnimationStack', [10, 'AnimStack::move', ''], []],
    ['AnimationLayer', [11, 'AnimLayer::base', ''], []],
    ['AnimationCurveNode', [12, `AnimCurveNode::${kind}`, ''], []],
    [
      'AnimationCurve',
      [13, 'AnimCurve::', ''],
      [
        ['KeyTime', [numbers(0, SECOND)]],
        ['KeyValueFloat', [numbers(0, end)]],
      ],
    ],
  ],
  links: [
    [11, 10],
    [12, 11],
    [12, owner, property],
    [13, 12, `d|${axis}`],
  ],
});

describe.each([
  ['text', textFbx],
  ['binary', binaryFbx],
])('%s', (_, write) => {
  const load = (more, sideFiles?, shape = tetrahedron) => read('a.fbx', write(fbxRecords(shape, more)), sideFiles);

  test('keeps its names, axes and unit', async () => {
    const settings = [
      ['UpAxis', 'int', 2],
      ['UnitScaleFactor', 'double', 2.54],
    ];
    const scene = await load({ settings, model: [['Lcl Translation', 'Lcl Translation', 0, 0, 7]] }, {}, letterU);
    expect(describeScene(scene)).toMatchObject({ up: 'z', unit: 'inch', area: 5, parts: [{ name: 'default' }] });
    expect([scene.get('part one').mesh.triangleCount, measure(scene).min[2]]).toEqual([6, 7]);
    expect(describeScene(await load({}))).toMatchObject({ up: 'y', unit: 'centimeter', closed: true });
  });

  test('gives faces their materials, even if all have the second', async () => {
    const partsBy = async (mapping, ...indices) => {
      const geometry = [layer('Material', mapping, 'IndexToDirect', ['Materials', [Int32Array.from(indices)]])];
      const objects = [
        material(3, 'red', ['DiffuseColor', 'Color', 1, 0, 0]),
        material(4, 'glass', ['Opacity', 'double', 0.5]),
      ];
      const [{ mesh, materials }] = placeInstances(
        await load({
          geometry,
          objects,
          links: [
            [3, 2],
            [4, 2],
          ],
        }),
      );
      return mesh.parts.map(({ name, count }, part) => [
        name,
        count,
        materials[part].color[1],
        materials[part].opacity,
      ]);
    };
    expect(await partsBy('ByPolygon', 0, 1, 1, 1)).toEqual([
      ['red', 1, 0, 1],
      ['glass', 3, 1, 0.5],
    ]);
    expect(await partsBy('AllSame', 1)).toEqual([['glass', 4, 1, 0.5]]);
  });

  test('finds textures inside and nearby, and warns of a missing one', async () => {
    const video = [
      'Video',
      [6, 'Video::', 'Clip'],
      [
        ['RelativeFilename', ['in.png']],
        ['Content', [png(1, [[9, 8, 7]])]],
      ],
    ];
    const objects = [
      material(3, 'm'),
      texture(4, 'C:\\art\\skin.png'),
      texture(5, 'in.png'),
      video,
      texture(7, 'gone.png'),
    ];
    const links = [
      [3, 2],
      [4, 3, 'DiffuseColor'],
      [5, 3, 'EmissiveColor'],
      [6, 5],
      [7, 3, 'NormalMap'],
    ];
    const scene = await load({ objects, links }, { 'textures/skin.png': png(1, [[1, 2, 3]]) });
    const [{ texture: color, emissionTexture }] = placeInstances(scene)[0].materials;
    expect([...color.image.data, ...emissionTexture.image.data]).toEqual([1, 2, 3, 255, 9, 8, 7, 255]);
    expect(scene.warnings).toEqual([expect.stringMatching(/gone\.png.*plain colour/)]);
  });

  test('a whole turn between two keys goes round its pivot, in the right one of two namesakes', async () => {
    const { objects, links } = clip(2, 'Lcl Rotation', 'R', 'Z', 360);
    const model = [['RotationPivot', 'Vector3D', 10, 0, 0]];
    const scene = await load({
      model,
      objects: [['Model', [0.5e9, 'Model::part one', 'Null'], []], ...objects],
      links: [[0.5e9, 0], ...links],
    });
    expect(listClips(scene)).toMatchObject([{ name: 'move', duration: 1 }]);
    expect(measure(scene, { frame: 15 })).toMatchObject({ min: near([18.5, -2.5, -3.5]), max: near([20, 0, 0]) });
  });

  test('morph targets have their weights at rest and in clips', async () => {
    const { objects, links } = clip(21, 'DeformPercent', 'DeformPercent', 'DeformPercent', 100);
    const channel = (id, percent, vertex, ...shift) => [
      ['Deformer', [id, 'SubDeformer::shape', 'BlendShapeChannel'], [['DeformPercent', [percent]]]],
      [
        'Geometry',
        [id + 10, 'Geometry::', 'Shape'],
        [
          ['Indexes', [Int32Array.of(vertex)]],
          ['Vertices', [numbers(...shift)]],
        ],
      ],
    ];
    objects.push(
      ['Deformer', [20, 'Deformer::', 'BlendShape'], []],
      ...channel(21, 0, 1, 3, 0, 0),
      ...channel(22, 50, 2, 0, 1, 0),
    );
    links.push([20, 1], [21, 20], [22, 20], [31, 21], [32, 22]);
    expect(measure(await load({ objects, links }), { frame: 10 }).max).toEqual(near([2.5, 3, 0]));
  });

  test('lights and curves are named, and cameras do no harm', async () => {
    const objects = ['Light', 'NurbsCurve', 'Camera'].map((type, index) => ['Model', [5 + index, 'Model::', type], []]);
    const { warnings } = await load({
      objects,
      links: [
        [5, 0],
        [6, 0],
        [7, 0],
      ],
    });
    expect(warnings).toEqual(['a.fbx: left out: its own lights', 'a.fbx: left out: lines']);
  });

  test('a stray index is named', async () => {
    const shape = { ...tetrahedron, faces: [[0, 1, 4]] };
    await expect(load({}, {}, shape)).rejects.toThrow('a.fbx: the mesh "shape" uses vertex 4, but has 4');
  });
});

test('an array may not inflate to more or less than it states', async () => {
  for (const size of [4, 10_000_000]) {
    const bytes = binaryFbx(fbxRecords(tetrahedron), () => deflateSync(Buffer.alloc(size)));
    await expect(read('a.fbx', bytes)).rejects.toThrow('a.fbx: the compressed data is damaged');
  }
});

test('an array past the limit is refused before it is inflated', async () => {
  const bytes = binaryFbx(fbxRecords(tetrahedron), () => Buffer.alloc(500_000));
  bytes.writeUInt32LE(50_000_000, bytes.indexOf('Verticesd') + 9);
  await expect(read('a.fbx', bytes)).rejects.toThrow('too many numbers in one array of a.fbx: 50,000,000');
});

test.each([
  [(text) => text.replace('7400', '6100'), 'a.fbx: this is FBX 6.1, and only 7 is read'],
  [(text) => text.replace('*12', '*15'), 'a.fbx:13: an array of 15 numbers has 12'],
  [(text) => text.replace('Objects:', 'Objects'), /^a\.fbx:\d+: expected a name, but found "Objects"/],
  [() => 'a note', 'a.fbx: this is not an FBX file'],
])('bad text gets a message: %#', async (spoil, message) => {
  await expect(read('a.fbx', spoil(textFbx(fbxRecords(tetrahedron))))).rejects.toThrow(message);
});
