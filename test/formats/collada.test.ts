import { expect, test } from 'vitest';
import { readModel } from '../../src/formats/model.js';
import { describeScene, listClips, setClip } from '../../src/node/index.js';
import { placeInstances } from '../../src/scene/take-snapshot.js';
import { collada, source, vertexInput } from './loader-files.js';
import { measure, near } from './measure.js';
import { letterU, png, read, tetrahedron } from './samples.js';

const load = (more, sideFiles?, shape = tetrahedron) => read('a.dae', collada(shape, more), sideFiles);
const shape = '<instance_geometry url="#shape"/>';
const square = {
  vertices: [
    [0, 0, 0],
    [1, 0, 0],
    [1, 1, 0],
    [0, 1, 0],
  ],
  faces: [[0, 1, 2, 3]],
};

test('keeps its names, axes and unit', async () => {
  const scene = await load({ asset: '<unit meter="0,001"/><up_axis> Z_UP </up_axis>' }, {}, letterU);
  expect(describeScene(scene)).toMatchObject({ up: 'z', unit: 'millimeter', area: 5, parts: [{ name: 'default' }] });
  expect(scene.get('part one').mesh.triangleCount).toBe(6);
  expect(describeScene(await load({}))).toMatchObject({ up: 'y', unit: 'meter', closed: true });
});

test.each([
  ['triangles', '<p>0 1 2 0 2 3</p>'],
  ['polygons', '<p>0 1 2 3</p>'],
  ['tristrips', '<p>0 1 3 2</p>'],
  ['trifans', '<p>0 1 2 3</p>'],
])('%s keep their winding', async (kind, lists) => {
  const scene = await load({ primitives: `<${kind}>${vertexInput}${lists}</${kind}>` }, {}, square);
  expect([measure(scene).area, ...scene.meshes[0].triangleNormals]).toEqual(near([1, 0, 0, 1, 0, 0, 1]));
});

test('an instanced node keeps its own transform, shear included, and shares its mesh', async () => {
  const libraries = `<library_nodes><node id="one"><matrix>1 2 0 0 0 1 0 0 0 0 1 0 0 0 0 1</matrix>${shape}</node></library_nodes>`;
  const nodes = [0, 10].map((y) => `<node><translate>0 ${y} 0</translate><instance_node url="#one"/></node>`).join('');
  const scene = await load({ libraries, nodes });
  expect([scene.meshes.length, measure(scene).max]).toEqual([1, near([5, 12.5, 0])]);
});

const withEffect = (profile, more = '') => ({
  libraries: `${more}<library_effects><effect id="e"><profile_COMMON>${profile}</profile_COMMON></effect></library_effects>
<library_materials><material id="m" name="paint"><instance_effect url="#e"/></material></library_materials>`,
  nodes: `<node><instance_geometry url="#shape"><bind_material><instance_material symbol="skin" target="#m"/>
</bind_material></instance_geometry></node>`,
});
const materialOf = (scene) => placeInstances(scene)[0].materials[0];

test("colours are sRGB, but Blender's are linear", async () => {
  const grey = withEffect('<technique><lambert><diffuse><color>0.5 0.5 0.5 1</color></diffuse></lambert></technique>');
  expect(materialOf(await load(grey)).color[0]).toBeCloseTo(0.214, 3);
  const asset = '<contributor><authoring_tool>Blender 4.2</authoring_tool></contributor>';
  expect(materialOf(await load({ ...grey, asset })).color[0]).toBeCloseTo(0.5, 3);
});

test('a constant material is unlit, in its emission', async () => {
  const red = withEffect('<technique><constant><emission><color>1 0 0 1</color></emission></constant></technique>');
  expect(materialOf(await load(red))).toMatchObject({ unlit: true, color: near([1, 0, 0]) });
});

test.each([
  ['1.4', 'file:///C:/art/my%20leaf.png', '<source>f</source>'],
  ['1.5', '<ref>my%20leaf.png</ref>', '<instance_image url="#i"/>'],
])('a texture of COLLADA %s cuts out, by coordinates of any set', async (_, from, sampler) => {
  const map = '<texture texture="s" texcoord="uv"/>';
  const profile = `<newparam sid="f"><surface><init_from>i</init_from></surface></newparam>
<newparam sid="s"><sampler2D>${sampler}</sampler2D></newparam>
<technique><phong><diffuse>${map}</diffuse><transparent>${map}</transparent></phong></technique>`;
  const primitives = `${source('uv', [0.25, 0.125], 2)}<triangles material="skin">${vertexInput}
<input semantic="TEXCOORD" source="#uv" offset="1" set="1"/><p>0 0 1 0 2 0</p></triangles>`;
  const images = `<library_images><image id="i"><init_from>${from}</init_from></image></library_images>`;
  const leaf = png(2, [
    [0, 200, 0, 255],
    [0, 0, 0, 0],
  ]);
  const scene = await load({ ...withEffect(profile, images), primitives }, { 'my leaf.png': leaf });
  expect(materialOf(scene)).toMatchObject({ alphaMode: 'mask', texture: { image: { width: 2 } } });
  expect([scene.warnings, ...scene.meshes[0].textureCoords.subarray(0, 2)]).toEqual([[], 0.25, 0.875]);
});

const animation = (
  id,
  target,
  times,
  values,
) => `<animation id="${id}">${source(`${id}-t`, times, 1)}${source(`${id}-v`, values, 1)}
<sampler id="${id}-s"><input semantic="INPUT" source="#${id}-t"/><input semantic="OUTPUT" source="#${id}-v"/></sampler>
<channel source="#${id}-s" target="${target}"/></animation>`;

test("a node's transforms are animated in their own order, and clips choose their animations and times", async () => {
  const nodes = `<node id="n"><rotate sid="r">0 0 1 0</rotate><translate sid="t">0 0 0</translate>${shape}</node>`;
  const moves = `${animation('x', 'n/t.X', [0, 2], [0, 20])}${animation('z', 'n/t.Z', [0, 2], [0, 2])}`;
  const animations = `<library_animations><animation id="moves">${moves}</animation>${animation('turn', 'n/r.ANGLE', [0, 2], [0, 360])}</library_animations>`;
  const whole = await load({ libraries: animations, nodes });
  expect(measure(whole, { frame: 30 })).toMatchObject({ min: near([-11.5, -2.5, -2.5]), max: near([-10, 0, 1]) });

  const clips =
    '<animation_clip id="c" name="late" start="1" end="2"><instance_animation url="#moves"/></animation_clip>';
  const late = await load({
    libraries: `${animations}<library_animation_clips>${clips}</library_animation_clips>`,
    nodes,
  });
  expect([listClips(late), measure(late).min]).toMatchObject([[{ name: 'late', duration: 1 }], near([10, 0, -2.5])]);
});

test.each([
  ['Name', 'bone', '<skeleton>#joint</skeleton>'],
  ['IDREF', 'joint', ''],
])('a skin finds its joints by %s', async (kind, joint, skeleton) => {
  const shift = (x) => [1, 0, 0, x, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1];
  const joints = '<input semantic="JOINT" source="#j" offset="0"/>';
  const libraries = `<library_controllers><controller id="c"><skin source="#shape">
<bind_shape_matrix>${shift(1).join(' ')}</bind_shape_matrix>${source('j', [joint], 1, kind)}${source('b', shift(-3), 16)}${source('w', [1], 1)}
<joints>${joints}<input semantic="INV_BIND_MATRIX" source="#b"/></joints><vertex_weights>${joints}
<input semantic="WEIGHT" source="#w" offset="1"/><vcount>1 1 1 1</vcount><v>${'0 '.repeat(8)}</v></vertex_weights>
</skin></controller></library_controllers><library_animations>${animation('a', 'joint/t.X', [0, 1], [3, 9])}</library_animations>`;
  const nodes = `<node id="joint" sid="bone"><translate sid="t">3 0 0</translate>
<node><instance_controller url="#c">${skeleton}</instance_controller></node></node>`;
  const scene = await load({ libraries, nodes });
  expect(measure(scene, { frame: 15 }).min[0]).toBeCloseTo(4);
  setClip(scene, 'none');
  expect(measure(scene).min[0]).toBeCloseTo(1);
});

test("exporters' slips in XML are passed over", async () => {
  const text = collada(tetrahedron)
    .replace('part one', 'nuts & bolts \xe9')
    .replace('utf-8', 'ISO-8859-1')
    .replace('1.5', '1,5');
  const scene = await readModel(Buffer.from(`\n${text}\0`, 'latin1'));
  expect(scene.get('nuts & bolts é').mesh.bounds.max[0]).toBe(1.5);
});

test('what is not drawn is named', async () => {
  const nodes = `<node>${shape}<instance_light url="#l"/><instance_node url="other.dae#n"/><instance_camera url="#c"/></node>`;
  const primitives = `<lines>${vertexInput}<p>0 1</p></lines><triangles>${vertexInput}<p>0 1 2</p></triangles>`;
  const { warnings } = await load({ nodes, primitives });
  expect(warnings).toEqual(
    ['lines', 'its own lights', 'parts that are missing'].map((what) => expect.stringContaining(what)),
  );
});

const doubling = Array.from(
  { length: 40 },
  (_, n) => `<node id="n${n}">${`<instance_node url="#n${n + 1}"/>`.repeat(2)}</node>`,
);

test.each([
  [{ nodes: `${doubling.join('')}<node id="n40">${shape}</node>` }, 'too many nodes in a.dae'],
  [{ nodes: '<node id="n"><instance_node url="#n"/></node>' }, 'levels of nodes, or a cycle, in a.dae'],
  [
    { primitives: `<triangles>${vertexInput}<p>0 1 4</p></triangles>` },
    'the geometry "shape" uses vertex 4, but has 4',
  ],
  [{ primitives: `<polylist>${vertexInput}<vcount>9e9</vcount><p>0 1 2</p></polylist>` }, 'too few indices'],
  [{ asset: '<unit>' }, 'a.dae:3: the XML is damaged: unexpected close tag'],
])('bad input gets a message: %#', async (more, message) => {
  await expect(load(more)).rejects.toThrow(message);
});
