import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { MeshrayError } from '../../../src/error.js';
import { readScene } from '../../../src/formats/scene-file/read-scene.js';
import { takeSnapshot } from '../../../src/scene/take-snapshot.js';
import { files, fullScene } from './support.js';

/** For a long run: MESHRAY_FUZZ=100000 npx vitest run fuzz */
const cases = Number(process.env.MESHRAY_FUZZ ?? 600);

const fragments = [...'{}[]",:\\/*-.0e\n\u0000\u001b', '//', '/*', '\\u', 'null'];
const values = [
  ...[0, -1, 1, 0.5, 3, 90, 180, 1e-320, 1e-30, 1e18, -1e18, 1e300, null, true, undefined],
  ...[
    '',
    'x',
    'z',
    'icing',
    'constructor',
    'rgb(',
    'lab(1e999 0 0)',
    'dot.png',
    'boat.obj',
    'sphere',
    'point',
    '\u001b',
  ],
  ...[[], [0, 0, 0], [0, 1, 0], [1e18, 0, -1e18], [1e-320, 0, 0], [[]], {}, { keys: [] }, { start: -1, end: 1 }],
  { start: [1, 0, 0], end: [-1, 0, 0] },
  {
    keys: [
      [0, 1],
      [1e-320, 1e18],
      [0.5, 2],
      [1, 3],
    ],
    ease: 'spline',
  },
];
const keys = ['camera', 'lights', 'position', 'target', 'orthographic', 'azimuth', 'scale', 'parts', 'objects', 'base'];

function slotsOf(value) {
  if (typeof value !== 'object' || value === null) return [];
  return Object.keys(value).flatMap((key) => [[value, key], ...slotsOf(value[key])]);
}

/** Puts other values, or other parts of the scene, in a few places. */
function editValues(edits) {
  const scene = JSON.parse(fullScene);
  for (const [where, how, what] of edits) {
    const slots = slotsOf(scene);
    const [[parent, key], [donor, donorKey]] = [slots[where % slots.length], slots[what % slots.length]];
    const value = structuredClone(how % 5 === 0 ? donor[donorKey] : values[what % values.length]);
    parent[how % 7 === 0 ? keys[how % keys.length] : key] = value;
    if (how % 3 === 0) scene.camera = how % 2 === 0 ? undefined : { orthographic: 5, elevation: 90 };
    if (how % 4 === 0) scene.lights = undefined;
  }
  return JSON.stringify(scene);
}

function editText(edits) {
  return edits.reduce((text, [where, how, what]) => {
    const at = where % text.length;
    return text.slice(0, at) + fragments[what % fragments.length] + text.slice(at + (how % 4));
  }, fullScene);
}

function isFiniteThroughout(value) {
  if (typeof value === 'number') return Number.isFinite(value);
  return typeof value !== 'object' || Object.values(value).every(isFiniteThroughout);
}

test('a mutated scene gives a finite snapshot or our own error', { timeout: 120_000 + 20 * cases }, async () => {
  const dice = fc.noBias(fc.nat(1e6));
  const edits = fc.array(fc.tuple(dice, dice, dice), { minLength: 1, maxLength: 2 });
  let loaded = 0;
  const property = fc.property(edits, dice, async (edits, roll) => {
    const text = roll % 5 === 0 ? editText(edits) : editValues(edits);
    try {
      const scene = await readScene(text, { files });
      expect(isFiniteThroughout(takeSnapshot(scene, { frame: roll % 4, turntable: roll % 3 === 0 })), text).toBe(true);
      loaded++;
    } catch (error) {
      if (!(error instanceof MeshrayError)) throw new Error(`${error.stack}\n${text}`);
      expect(error.message).not.toMatch(/\p{Cc}/u);
    }
  });
  await fc.assert(property, { seed: 1, numRuns: cases });
  expect(loaded).toBeGreaterThan(cases / 20);
});
