import { expect, test } from 'vitest';
import { Scene } from '../../../src/scene/scene.js';
import { placeInstances } from '../../../src/scene/take-snapshot.js';
import { beveledCube } from '../../../src/shapes/beveled-cube.js';
import { expectNear } from '../support.js';

const cube = beveledCube();
const resolve = (material, materials = {}) =>
  placeInstances(new Scene({ materials }).add(cube, { material }))[0].materials[0];
/** Materials are told apart by their roughness, in tenths. */
const marked = (mark) => ({ roughness: mark / 10 });
const marksOf = (scene) =>
  placeInstances(scene).map(({ materials }) => materials.map(({ roughness }) => roughness * 10));

test.each([
  ['#bcbcbc', [0.5029, 0.5029, 0.5029]],
  ['Red', [1, 0, 0]],
  ['rgb(0, 128, 255)', [0, 0.2159, 1]],
  ['hsl(120 100% 50%)', [0, 1, 0]],
  [
    [0.1, 0.2, 0.3],
    [0.1, 0.2, 0.3],
  ],
])('the colour %j is linear %j', (color, linear) => {
  expectNear(resolve(color).color, linear, 3);
  expectNear(resolve({ color }).color, linear, 3);
});

test("a name is the scene's own first, then built in, then a colour", () => {
  expect(resolve('GOLD').metallic).toBe(1);
  expect(resolve('gold', { gold: 'red' })).toMatchObject({ metallic: 0, color: [1, 0, 0] });
  expect(resolve('gold', { gold: { base: 'gold', roughness: 0.9 } })).toMatchObject({ metallic: 1, roughness: 0.9 });
  expect(() => resolve('a', { a: 'b', b: { base: 'a' } })).toThrow(
    'materials.b.base: the material "a" is based on itself',
  );
  expect(() => resolve('constructor')).toThrow('unknown material');
});

test('emission keeps its intensity, and opacity implies blending', () => {
  const material = resolve({ emission: [1, 0.5, 0], emissionIntensity: 4, opacity: 0.5 });
  expect(material).toMatchObject({ emission: [1, 0.5, 0], emissionIntensity: 4, alphaMode: 'blend' });
});

test('a texture is scaled, turned and then moved', () => {
  const image = { width: 1, height: 1, data: new Uint8Array(4) };
  const { texture } = resolve({ texture: { image, scale: [2, 3], rotate: 90, offset: [5, 7], wrap: 'clamp' } });
  // Anticlockwise on a picture whose v runs down takes +u to −v.
  expectNear(texture.transform, [0, -2, 3, 0, 5, 7]);
  expect(texture.image).toBe(image);
  expect(texture.wrap).toEqual(['clamp', 'clamp']);
  expect(() => resolve({ texture: { image: 'a.png' } })).toThrow('a path works only in a scene file');
  expect(() => resolve({ texture: { image: { ...image, width: 2 } } })).toThrow('4 values a pixel');
});

test("the innermost choice wins, and the model file's own comes last", () => {
  const fileMaterials = new Map([
    ['faces', marked(1)],
    ['edges', marked(1)],
    ['corners', marked(1)],
  ]);
  const model = new Scene()
    .add(cube, { name: 'left', fileMaterials })
    .add(cube, { fileMaterials, parts: { faces: marked(2) } });
  const placed = (options) => marksOf(new Scene().add(model, options));
  expect(placed({})).toEqual([
    [1, 1, 1],
    [2, 1, 1],
  ]);
  expect(placed({ material: marked(3), parts: { edges: marked(4) } })).toEqual([
    [3, 4, 3],
    [2, 4, 3],
  ]);
  expect(placed({ parts: { left: marked(5), corners: marked(6) } })).toEqual([
    [5, 5, 6],
    [2, 1, 6],
  ]);
  expect(() => placed({ parts: { lef: 'red' } })).toThrow('parts.lef: no part is named "lef". Did you mean "left"?');
});

test("a group's objects see its own named materials, then those round it", () => {
  const inner = new Scene({ materials: { a: marked(1) } }).add(cube, { parts: { faces: 'a', edges: 'b' } });
  const outer = new Scene({ materials: { a: marked(2), b: marked(3) } }).add(inner, { material: 'a' });
  expect(marksOf(outer)).toEqual([[1, 3, 2]]);
});

test('vertex colours apply until a material is chosen', () => {
  const scene = new Scene()
    .add(cube)
    .add(cube, { material: 'red' })
    .add(cube, { material: { vertexColors: true } });
  expect(placeInstances(scene).map(({ materials }) => materials[0].vertexColors)).toEqual([true, false, true]);
});

test('materials that are written alike are one', () => {
  const scene = new Scene();
  for (const red of [1, 1, 0.5]) scene.add(cube, { material: { color: [red, 0, 0] } });
  const lists = placeInstances(scene).map(({ materials }) => materials);
  expect(lists.map((list) => lists.indexOf(list))).toEqual([0, 0, 2]);
});

test('instances that look alike share their materials', () => {
  const scene = new Scene().add(cube, { parts: { edges: 'gold' } }).add(cube, { parts: { edges: 'gold' } });
  const [first, second] = placeInstances(scene);
  expect(first.materials).toBe(second.materials);
});
