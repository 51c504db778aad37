import { expect, test } from 'vitest';
import { fontFile } from '../shapes/resvg.js';
import { tiny, workspace } from './run.js';

const sceneOf = (object) => JSON.stringify({ objects: [object] });

test('--text is an input to every command', async () => {
  const { run, list } = workspace();
  const words = ['--text', '"$(a)\\n</b>'];
  expect(JSON.parse((await run('info', words, '--json')).stdout)).toMatchObject({ closed: true, objects: 1 });
  for (const command of ['ascii', 'play']) expect((await run(command, words)).stdout).toMatch(/\S{4}/);
  await run('render', words, tiny);
  expect(list('output')).toEqual(['text.png']);
});

test('--font and a scene file give the same letters', async () => {
  const { run } = workspace({
    'fonts/serif.ttf': fontFile('DejaVuSerif'),
    'a.json': sceneOf({ shape: 'text', text: 'Ag', font: 'fonts/serif.ttf', depth: 0.2, bevel: 0.015 }),
  });
  const areaOf = async (...args) => JSON.parse((await run('info', '--json', args)).stdout).area;
  const area = await areaOf('a.json');
  expect(await areaOf('--text', 'Ag', '--font', 'fonts/serif.ttf')).toBe(area);
  expect(await areaOf('--text', 'Ag')).not.toBe(area);
});

test('a scene reads an SVG file, and passes on its warnings', async () => {
  const { run } = workspace({
    'a.svg': '<svg><rect width="2" height="3"/><text>a</text></svg>',
    'a.json': sceneOf({ shape: 'extrude', svg: 'a.svg', depth: 1 }),
  });
  const { stdout, stderr } = await run('info', 'a.json', '--json');
  expect(JSON.parse(stdout).area).toBeCloseTo(22);
  expect(stderr).toContain('a.svg: left out text');
});

test.each([
  [['render'], 'give an input'],
  [['ascii', '--text', 'two', 'words'], 'Put the words in quotes'],
  [['info', 'donut', '--font', 'a.ttf'], 'Add --text'],
  [['info', '--text', 'a', '--font', 'a.ttf'], 'a.ttf: there is no such file'],
  [['info', 'outside.json'], 'objects[0].font: cannot read "../a.ttf": it is outside'],
])('%j is refused', async (args, message) => {
  const { status, stderr } = await workspace({
    'outside.json': sceneOf({ shape: 'text', text: 'a', font: '../a.ttf' }),
  }).run(args);
  expect([status, stderr]).toEqual([1, expect.stringContaining(message)]);
});

test('with --turntable, --duration is one whole turn', async () => {
  const { run, read, list } = workspace();
  const turn = ['--text', 'F', '--turntable'];
  const quick = [...turn, '--duration', '2', '--fps', '2'];
  await run('render', quick, tiny, '-o', 'turn/##.png');
  await run('render', turn, tiny, '--frame', '90', '-o', 'slow.png');
  await run('render', quick, tiny, '--frame', '3', '-o', 'alone.png');
  expect(list('turn')).toHaveLength(4);
  expect([read('slow.png'), read('alone.png')]).toEqual([read('turn/03.png'), read('turn/03.png')]);
  expect((await run('ascii', quick)).stdout.split('\f')).toHaveLength(4);
}, 30_000);
