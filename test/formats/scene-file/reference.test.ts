import { readdirSync, readFileSync } from 'node:fs';
import { Ajv } from 'ajv';
import { parse } from 'jsonc-parser';
import { describe, expect, test } from 'vitest';
import { sceneJsonSchema } from '../../../src/formats/scene-file/json-schema.js';
import { readScene } from '../../../src/formats/scene-file/read-scene.js';
import { builtInMaterials } from '../../../src/scene/materials/built-in-materials.js';
import { takeSnapshot } from '../../../src/scene/take-snapshot.js';
import { allShapes } from '../../../src/shapes/all-shapes.js';
import { files, fullScene } from './support.js';

const reference = ['scenes', 'shapes', 'looks'].map((page) => readFileSync(`docs/${page}.md`, 'utf8')).join('');
const documented = [...reference.matchAll(/```json\r?\n(.*?)```/gs)].map(([, text]) => text);
const bundled = readdirSync('scenes')
  .filter((name) => name.endsWith('.json'))
  .map((name) => readFileSync(`scenes/${name}`, 'utf8'));
const schema = sceneJsonSchema();
const validate = new Ajv({ strict: false }).compile(schema);

describe('the scene reference', () => {
  test.each(documented)('has a working example %#', async (text) => {
    expect(takeSnapshot(await readScene(text, { files })).instances).not.toHaveLength(0);
  });

  test('names every key, shape and built-in material', () => {
    const keysIn = (value) =>
      typeof value === 'object'
        ? [...Object.keys(value.properties ?? {}), ...Object.values(value).flatMap(keysIn)]
        : [];
    const names = new Set([...keysIn(schema), ...Object.keys(allShapes), ...Object.keys(builtInMaterials)]);
    expect([...names].filter((name) => !reference.includes(`\`${name}\``) && !reference.includes(`"${name}"`))).toEqual(
      [],
    );
  });
});

describe('the JSON Schema', () => {
  test.each([fullScene, ...documented, ...bundled])('accepts good scene %#', (text) => {
    validate(parse(text));
    expect(validate.errors).toBeNull();
  });

  test.each([
    {},
    { objects: [{ shape: 'torus', raduis: 1 }] },
    { objects: [{ objects: [{ shape: 'cube' }] }] },
    { objects: [{ shape: 'box', material: { roughness: 2 } }] },
    { objects: [{ shape: 'box', transform: [{ translate: [1, 2] }] }] },
    { objects: [], lights: [{ type: 'point' }] },
  ])('refuses %j', (scene) => expect(validate(scene)).toBe(false));
});
