import { expect, test } from 'vitest';
import { Scene } from '../../../src/scene/scene.js';
import { placeInstances, timeline } from '../../../src/scene/take-snapshot.js';
import { box } from '../../../src/shapes/box.js';

const image = { width: 1, height: 1, data: Uint8Array.of(9, 9, 9, 255) };
const fileMaterials = new Map([
  ['top', { texture: { image }, metallic: 1, roughness: 0.9, alphaMode: 'mask' }],
  ['front', { color: [0, 1, 0], alphaMode: 'opaque' }],
]);
const mesh = box();
const sceneOf = (keys, materials = {}) =>
  new Scene({ materials, objects: [{ objects: [{ mesh, fileMaterials }], ...keys }] });

function partsOf(scene, options = {}) {
  const [{ materials }] = placeInstances(scene, options);
  return Object.fromEntries(mesh.parts.map(({ name }, index) => [name, materials[index]]));
}

test('a base of "file" changes only the keys that are given, in the material of each part', () => {
  const { top, front, back } = partsOf(sceneOf({ material: { base: 'file', roughness: 0.1 } }));
  expect(top).toMatchObject({ texture: { image }, metallic: 1, roughness: 0.1, alphaMode: 'mask', vertexColors: true });
  expect(front).toMatchObject({ color: [0, 1, 0], metallic: 0, roughness: 0.1 });
  expect(back).toEqual({ ...partsOf(sceneOf({})).back, roughness: 0.1 });
});

test('it passes through named materials, and alone it exempts a part', () => {
  const named = { wet: { base: 'file', clearcoat: 1 }, wetter: { base: 'wet', roughness: 0 } };
  expect(partsOf(sceneOf({ material: 'wetter' }, named)).top).toMatchObject({
    texture: { image },
    clearcoat: 1,
    roughness: 0,
  });
  const { top, front } = partsOf(sceneOf({ material: 'gold', parts: { top: 'file' } }));
  expect([top, front.metallic]).toEqual([partsOf(sceneOf({})).top, 1]);
});

test('an opacity fades a material that the file calls opaque, and may be animated', () => {
  const scene = sceneOf({ material: { base: 'file', opacity: { start: 1, end: 0 } } });
  expect(partsOf(scene, { frame: 30 }).front).toMatchObject({ opacity: 0.75, alphaMode: 'blend' });
});

test('any other material still replaces the textures, as does one of the scene\'s own that is named "file"', () => {
  expect(partsOf(sceneOf({ material: { roughness: 0.1 } })).top.texture).toBeUndefined();
  const { top } = partsOf(sceneOf({ material: { base: 'file' } }, { File: { color: [1, 0, 0] } }));
  expect([top.texture, top.color]).toEqual([undefined, [1, 0, 0]]);
});

test('the option outranks every material in the scene, and leaves the scene alone', () => {
  const scene = sceneOf({ material: 'gold', parts: { front: 'glass' } });
  for (const part of Object.values(partsOf(scene, { material: 'red' })))
    expect(part).toMatchObject({ color: [1, 0, 0], metallic: 0, transmission: 0 });
  expect(partsOf(scene, { material: { base: 'file', color: 'blue' } }).top).toMatchObject({
    texture: { image },
    color: [0, 0, 1],
  });
  expect(partsOf(scene).front.transmission).toBe(1);
  expect(timeline(scene, { material: { roughness: { start: 0, end: 1 } } }).frames).toBe(120);
});
