import { describe, expect, test } from 'vitest';
import { describeScene, render } from '../../src/node/index.js';
import {
  componentsObject,
  meshObject,
  modelXml,
  moved,
  package3mf,
  relationships,
  richModel,
  zip,
} from './3mf-files.js';
import { measure } from './measure.js';
import { cornersOf, expectedCorners, materialOf, perCorner, png, read, tetrahedron } from './samples.js';

const load = (model, files?) => read('a.3mf', package3mf(model, files));
const plain = modelXml(meshObject(1));
const near = (values) => values.map((value) => expect.closeTo(value, 2));
const triangle = {
  vertices: [
    [0, 0, 0],
    [1, 0, 0],
    [0, 1, 0],
  ],
  faces: [[0, 1, 2]],
};

describe('geometry', () => {
  test('is z-up, in millimetres unless a unit is given', async () => {
    const scene = await load(plain);
    expect(cornersOf(scene.meshes[0])).toEqual(expectedCorners(tetrahedron));
    expect(describeScene(scene)).toMatchObject({ up: 'z', unit: 'millimeter', fileUnit: 'millimeter' });
    expect(describeScene(await load(modelXml(meshObject(1), undefined, 'unit="inch"'))).unit).toBe('inch');
  });

  test("applies a component's transform and then its item's, and shares the mesh", async () => {
    const quarterTurn = 'transform="0 1 0 -1 0 0 0 0 1 0 0 7"';
    const resources =
      meshObject(1, { shape: triangle }) + componentsObject(2, `objectid="1" ${moved(10)}`, 'objectid="1"');
    const scene = await load(modelXml(resources + meshObject(3), `<item objectid="2" ${quarterTurn}/>`));
    expect(measure(scene)).toEqual({ triangles: 2, area: 1, min: [-1, 0, 7], max: [0, 11, 7] });
    expect(scene.meshes).toHaveLength(1);
  });

  test('follows the relationships, and the production extension into parts with their own ids and units', async () => {
    const scene = await read(
      'a.3mf',
      zip({
        '_rels/.rels': relationships('/main.model'),
        'main.model': modelXml(meshObject(1), '<item objectid="1" p:path="/3D/my%20part.model"/>'),
        '3D/My Part.model': modelXml(
          meshObject(1, { shape: triangle, attributes: 'name="sail"' }),
          '',
          'unit="centimeter"',
        ),
      }),
    );
    expect(measure(scene)).toMatchObject({ triangles: 1, max: near([10, 10, 0]) });
    expect(scene.get('sail').mesh).toBe(scene.meshes[0]);
  });

  test.each([
    ['single quotes', (xml) => xml.replaceAll('"', "'")],
    ['closing tags', (xml) => xml.replace(/<(vertex|triangle) (.*)\/>/g, '<$1 $2></$1>')],
    ['spaces round = and in values', (xml) => xml.replace(/ (x|v2)="(\d+)"/g, ' $1 = " $2 "')],
    ['attributes in another order', (xml) => xml.replace(/(x="\d+") (y="\d+") (z="\d+")/g, '$3\n\t$1 w="9" $2')],
    ['other spellings of numbers', (xml) => xml.replace(/ x="(\d+)" y="(\d+)"/g, ' x="+$1.0" y="$20E-1"')],
    ['character references', (xml) => xml.replaceAll('"0"', '"&#48;"')],
    ['rows in comments', (xml) => xml.replace('<vertices>', '$&<!-- > <vertex x="9" y="9" z="9"/> -->')],
    ['prefixes', (xml) => xml.replace(/<(\/?)(?=\w)/g, '<$1c:').replace('xmlns=', 'xmlns:c=')],
    ["a program's own elements", (xml) => xml.replace('<resources>', '$&<x:object xmlns:x="urn:x" id="1"/>')],
    ['Windows line ends and a byte-order mark', (xml) => `\ufeff${xml.replaceAll('\n', '\r\n')}`],
    ['a blank first line', (xml) => `\n${xml}`],
    ['UTF-16', (xml) => Buffer.from(`\ufeff${xml}`, 'utf16le')],
  ])('is the same with %s', async (_, change) => {
    const changed = change(plain);
    expect(changed).not.toEqual(plain);
    expect(cornersOf((await load(changed)).meshes[0])).toEqual(expectedCorners(tetrahedron));
  });

  test('names what it leaves out', async () => {
    const beams = '<b:beamlattice xmlns:b="http://schemas.microsoft.com/3dmanufacturing/beamlattice/2017/02"/></mesh>';
    const scene = await load(plain.replace('</mesh>', beams).replace('x="0"', 'x="-nan"'));
    expect(scene.warnings).toEqual([
      'a.3mf: left out: beam lattices',
      'a.3mf: left out: 3 faces with a corner that is NaN or infinite',
    ]);
  });

  const doubling = Array.from({ length: 40 }, (_, i) =>
    componentsObject(i + 2, ...Array(2).fill(`objectid="${i + 1}"`)),
  );
  test.each([
    [plain.replace('v3="1"', 'v3="4"'), /^a\.3mf\/3D\/3dmodel\.model:11: a triangle uses vertex 4, but there are 4/],
    [plain.replace(' z="0"', ''), /:5: a vertex needs x, y and z/],
    [plain.replace('x="0"', 'x="0,5"'), /:5: "0,5" has a decimal comma/],
    [plain.replace('x="0"', 'x="abc"'), /:5: <vertex>: x is not a number: "abc"/],
    [plain.slice(0, plain.indexOf('</triangles>')), /the XML is damaged: unclosed tag/],
    [modelXml(meshObject(1), '<item objectid="2"/>'), /there is no object with id 2/],
    [modelXml(meshObject(1), '<item objectid="1" transform="1 0 0"/>'), /12 numbers, not 3/],
    [modelXml(meshObject(1), '<item objectid="1" p:path="/b.model"/>'), /"\/b.model" is missing/],
    [modelXml(meshObject(1), ''), /places none/],
    [modelXml(componentsObject(1, 'objectid="1"')), /object 1 contains itself/],
    [modelXml(meshObject(1) + doubling.join(''), '<item objectid="41"/>'), /too many placed/],
    [modelXml(meshObject(1), undefined, 'unit="cubit"'), /the unit "cubit"/],
    [modelXml(meshObject(1), undefined, 'xmlns:x="urn:x" requiredextensions="p x"'), /requires an extension.*urn:x/],
    [modelXml(`<m:colorgroup id="2"/>${meshObject(1, { attributes: 'pid="2" pindex="3"' })}`), /entry 3 is used/],
  ])('a damaged model gets a clear message: %#', async (model, message) => {
    await expect(load(model)).rejects.toThrow(message);
  });

  test('sliced output says that it has no mesh', async () => {
    await expect(load(modelXml('', ''), { 'Metadata/plate_1.gcode': 'G1' })).rejects.toThrow('sliced output');
  });
});

describe('properties', () => {
  const bases =
    '<basematerials id="2"><base name="red" displaycolor="#FF0000"/><base name="grey" displaycolor="#80808080"/></basematerials>';
  const colors = '<m:colorgroup id="3"><m:color color="#0000FF"/><m:color color="#00FF0080"/></m:colorgroup>';
  const texture = `<m:texture2d id="4" path="/3D/t.png" tilestyleu="mirror" tilestylev="clamp" filter="nearest"/>
<m:texture2dgroup id="5" texid="4"><m:tex2coord u="0" v="0"/><m:tex2coord u="1" v="0"/><m:tex2coord u="0" v="1"/></m:texture2dgroup>`;
  const files = {
    '3D/t.png': png(1, [
      [0, 255, 0, 255],
      [0, 0, 255, 0],
    ]),
  };
  const withTriangle = (resources, extra) =>
    load(modelXml(resources + meshObject(1, { shape: triangle, extras: [extra] })), files);
  const cornerColors = ({ meshes: [mesh] }) => perCorner(mesh.vertexColors, mesh.triangleIndices, 4);

  test("base materials are parts, and a triangle's overrides its object's", async () => {
    const extras = ['', 'p1="1"', 'pid="3"', 'pid="2" p1="1"'];
    const scene = await load(modelXml(bases + colors + meshObject(1, { attributes: 'pid="2" pindex="0"', extras })));
    expect(describeScene(scene).parts).toEqual([
      { name: 'red', triangles: 2 },
      { name: 'grey', triangles: 2 },
    ]);
    expect(materialOf(scene, 'red').color).toEqual([1, 0, 0]);
    expect(materialOf(scene, 'grey')).toMatchObject({ color: near([0.216, 0.216, 0.216]), opacity: 128 / 255 });
  });

  test('a colour group colours each corner, with no alpha', async () => {
    expect(cornerColors(await withTriangle(colors, 'pid="3" p1="0" p2="1" p3="0"'))).toEqual([
      [0, 0, 1, 1],
      [0, 1, 0, 1],
      [0, 0, 1, 1],
    ]);
  });

  test('a composite mixes its materials in proportion', async () => {
    const mixed =
      '<m:compositematerials id="6" matid="2" matindices="1 0"><m:composite values="0.1 0.3"/></m:compositematerials>';
    expect(materialOf(await withTriangle(bases + mixed, 'pid="6" p1="0"')).color).toEqual(near([0.804, 0.054, 0.054]));
  });

  test("a texture's origin is its lower left corner", async () => {
    const scene = await withTriangle(texture, 'pid="5" p1="0" p2="1" p3="2"');
    expect(materialOf(scene, 't.png').texture).toMatchObject({ wrap: ['mirror', 'clamp'], nearest: true });
    const view = { width: 16, height: 16, samples: 1, azimuth: 0, elevation: 89, background: 'black' };
    const { data } = await render(scene, view);
    const rowsOf = (channel, other) =>
      [...Array(256).keys()].filter((i) => data[4 * i + channel] > data[4 * i + other] + 60);
    const [green, blue] = [rowsOf(1, 2), rowsOf(2, 1)];
    expect(green.length).toBeGreaterThan(3);
    expect(blue.length).toBeGreaterThan(green.length);
    expect(Math.max(...green)).toBeLessThan(Math.min(...blue));
  });

  test('a missing texture is a warning', async () => {
    const scene = await withTriangle(texture.replace('t.png', 'u.png'), 'pid="5" p1="0"');
    expect(scene.warnings).toEqual([expect.stringMatching(/"\/3D\/u.png" is missing.*plain colour/)]);
  });

  test('layers blend in linear light', async () => {
    const multi = (pids, indices, method = 'mix') =>
      withTriangle(
        `${bases}${colors}${texture}<m:multiproperties id="7" pids="${pids}" blendmethods="${method}"><m:multi pindices="${indices}"/></m:multiproperties>`,
        'pid="7" p1="0"',
      );
    expect(cornerColors(await multi('2 3', '0 1'))[0]).toEqual(near([0.498, 0.502, 0, 1]));
    // The material shows where the texture is clear.
    expect([...materialOf(await multi('2 5', '0')).texture.image.data]).toEqual([0, 255, 0, 255, 255, 0, 0, 255]);
    const product = await multi('3 5', '0 1', 'multiply');
    expect(cornerColors(product)[0]).toEqual([0, 0, 1, 1]);
    expect([...materialOf(product).texture.image.data]).toEqual([0, 255, 0, 255, 0, 0, 255, 0]);
  });

  test('display properties give metal and glass, whose attenuation is by the metre', async () => {
    const scene = await load(richModel.replace('pid="7" p1="0"', 'pid="2" p1="0"'), files);
    const materials = scene.objects[0].objects[0].fileMaterials;
    expect(materials.get('red')).toMatchObject({ metallic: 1, roughness: 0.25 });
    const { transmission, ior, attenuationColor, attenuationDistance } = materials.get('composite 0');
    expect([transmission, ior]).toEqual([1, 1.5]);
    const afterOneMetre = attenuationColor.map((share) => share ** (1 / 0.0254 / attenuationDistance));
    expect(afterOneMetre).toEqual(near([1, 2, 3].map((perMetre) => Math.exp(-perMetre))));
  });
});
