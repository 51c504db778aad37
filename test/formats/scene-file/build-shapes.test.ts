import { expect, test } from 'vitest';
import { box, decodeSvg, parseScene, render, Scene, surfaceArea } from '../../../src/node/index.js';

test('new Scene takes the objects of a scene file, and renders them alike', async () => {
  const objects = [
    { shape: 'text', text: 'a', material: 'gold', name: 'letter' },
    { objects: [{ shape: 'box', size: 0.5 }], transform: [{ translate: [1, 0, 0] }] },
  ];
  const text = JSON.stringify({ objects });
  const scenes = [new Scene({ objects }), await parseScene(text)];
  const [first, second] = await Promise.all(scenes.map((scene) => render(scene, { width: 24, height: 16 })));
  expect(first.data).toEqual(second.data);
  expect(scenes[0].get('letter').mesh.parts[0].name).toBe('front');
  expect(JSON.stringify({ objects })).toBe(text);
});

test('equal shapes share a mesh, but different drawings do not', async () => {
  const [a, b] = await Promise.all([1, 2].map((side) => decodeSvg(`<svg><rect width="${side}" height="1"/></svg>`)));
  const objects = [...[a, b, a].map((svg) => ({ shape: 'extrude', svg, depth: 1 })), { mesh: box() }];
  expect(new Scene({ objects }).meshes.map((mesh) => surfaceArea(mesh))).toEqual([6, 10, 24]);
});

test('a list of meshes stays the very same list', () => {
  const objects = [{ objects: [{ mesh: box() }] }];
  expect(new Scene({ objects }).objects).toBe(objects);
});

test.each([
  [{ objects: [{ shape: 'torus', raduis: 1 }] }, 'objects[0].objects[0].raduis: unknown key. Did you mean "radius"?'],
  [{ shape: 'lath' }, 'Did you mean "lathe"?'],
  [{ model: 'a.stl' }, 'objects[0].model: new Scene reads no files'],
])('refuses %j', (entry, message) => expect(() => new Scene({ objects: [entry] })).toThrow(message));
