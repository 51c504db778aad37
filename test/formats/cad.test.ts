import { expect, test } from 'vitest';
import { describeScene } from '../../src/node/index.js';
import { igesSquares, stepCylinders } from './cad-files.js';
import { measure } from './measure.js';
import { cornersOf, read } from './samples.js';

const near = (values) => values.map((value) => expect.closeTo(value, 1));
const [step, iges] = [stepCylinders({ count: 2 }), igesSquares({ count: 2 })];

test('a STEP assembly has its places, names and colours', async () => {
  const scene = await read('download', step);
  expect(measure(scene)).toMatchObject({ min: near([-1, -1, 0]), max: near([4, 1, 4]) });
  expect(scene.get('rack').objects.map(({ name }) => name)).toEqual(['pin 0', 'pin 1']);
  const { mesh, fileMaterials } = scene.get('pin 1');
  expect(fileMaterials.get('#ff8000').color).toEqual([1, expect.closeTo(0.214, 3), 0]);
  const { start, count } = mesh.parts.find(({ name }) => name === '#0000ff');
  expect(
    new Set(
      cornersOf(mesh)
        .slice(3 * start, 3 * (start + count))
        .map(([, , z]) => z),
    ),
  ).toEqual(new Set([4]));
  expect(describeScene(scene)).toMatchObject({ up: 'z', closed: true, unit: 'millimeter', fileUnit: 'millimeter' });
  expect(scene.warnings).toEqual([]);
});

test("each of a placed part's bodies keeps its colours", async () => {
  const scene = await read('a.step', stepCylinders({ count: 2, isCapped: true }));
  const colors = (name) => scene.get(name).objects.map(({ mesh }) => mesh.parts.map((part) => part.name).join());
  expect(colors('pin 0')).toEqual(['#ff8000,#0000ff', '#00ff00,#0000ff']);
  expect(colors('pin 1')).toEqual(['#ff8000,#0000ff', '#ff0000,#0000ff']);
});

test('curves are tessellated to within a thousandth of the model', async () => {
  const { area } = measure(await read('a.step', stepCylinders()));
  expect(area / (10 * Math.PI)).toBeGreaterThan(0.999);
  expect(area / (10 * Math.PI)).toBeLessThan(1);
});

test('IGES surfaces have their places, labels and colours', async () => {
  const scene = await read('download', iges);
  expect(measure(scene)).toMatchObject({ area: expect.closeTo(8), min: near([0, 0, 0]), max: near([5, 2, 0]) });
  expect(describeScene(scene).parts.map(({ name }) => name)).toEqual(['#ff0000']);
  expect(measure({ ...scene, objects: [scene.get('TILE(0)')] }).area).toBeCloseTo(4);
});

test.each([
  ['a.STP', stepCylinders({ isInches: true }), [25.4, 25.4, 101.6]],
  ['a.igs', igesSquares({ isInches: true }), [50.8, 50.8, 0]],
])('%s in inches is converted, and its unit is kept', async (name, text, max) => {
  expect(describeScene(await read(name, text))).toMatchObject({
    unit: 'millimeter',
    fileUnit: 'inch',
    bounds: { max: near(max) },
  });
});

test.each([
  ['a byte-order mark and Windows line ends', (text) => `\ufeff${text.replaceAll('\n', '\r\n')}`],
  ['old Mac line ends', (text) => text.replaceAll('\n', '\r')],
  ['no line ends', (text) => text.replaceAll('\n', '')],
  ['blank lines', (text) => `\n${text.replaceAll('\n', ' \n\n')}`],
  ['UTF-16', (text) => Buffer.from(`\ufeff${text}`, 'utf16le')],
])('both load with %s', async (_, change) => {
  expect(measure(await read('a.step', change(step))).max).toEqual(near([4, 1, 4]));
  expect(measure(await read('a.iges', change(iges))).max).toEqual(near([5, 2, 0]));
});

test.each([
  ['a.step', step.slice(0, 2000), 'the file is cut short'],
  ['a.iges', iges.slice(0, 700), 'the file is cut short'],
  ['a.step', 'hello', 'not a STEP file'],
  ['a.iges', 'hello', 'not an IGES file'],
  ['a.step', step.replace('DATA;', 'DATA'), 'the STEP file is damaged: Line'],
])('a damaged %s gets one clear message', async (name, text, message) => {
  await expect(read(name, text)).rejects.toThrow(`${name}: ${message}`);
});

test('parts in other files are named', async () => {
  const scene = await read('a.step', step.replace('DATA;', "DATA;\n#9999=DOCUMENT_FILE('nut.stp','','',$,'',$);"));
  expect(scene.warnings).toEqual(['a.step: left out: parts that are in other files, such as "nut.stp"']);
});
