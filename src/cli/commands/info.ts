import { Command } from 'commander';
import { describeScene, printable, type SceneDescription } from '../../node/index.js';
import * as flag from '../flags.js';
import { loadOptionsOf, openInput } from '../input.js';
import { print } from '../outputs.js';
import { shortList } from '../report.js';
import { soleInput } from '../text-input.js';

export function infoCommand(): Command {
  const command = new Command('info')
    .description('check an input and describe it')
    .argument('[input]', 'a scene file, a model, an example, or -')
    .option('--json', 'print JSON, for scripts')
    .addHelpText(
      'after',
      `
Lengths are in the file's own units and axes.

Examples:
  meshray info part.stl
  meshray info scene.json --json | jq .bounds`,
    )
    .action(run);
  return flag.addFlags(command, { Options: [flag.frameFlag(), ...flag.inputFlags()] });
}

async function run(argument: string | undefined, flags: flag.Flags): Promise<void> {
  const scene = await openInput(await soleInput(argument, flags), loadOptionsOf(flags));
  const description = describeScene(scene, { frame: flags.frame });
  await print(
    flags.json ? toJson({ ...description, files: scene.files, warnings: scene.warnings }) : toTable(description),
  );
}

/** JSON.stringify leaves in some characters that a terminal obeys, so all but ASCII is escaped. */
function toJson(value: object): string {
  const toEscape = (character: string) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;
  return `${JSON.stringify(value, null, 2).replace(/[\x7f-\uffff]/g, toEscape)}\n`;
}

function toTable(scene: SceneDescription): string {
  const count = (number: number) => number.toLocaleString('en-US');
  const measure = (number: number, digits = 6) => String(Number(number.toPrecision(digits)));
  const point = (axes: readonly number[]) => `[${axes.map((axis) => measure(axis, 9)).join(', ')}]`;
  const withType = ({ name, type }: { name: string; type: string }) => (name ? `${name} (${type})` : type);
  const { bounds, triangles, distinctTriangles } = scene;
  const rows = {
    triangles: count(triangles) + (distinctTriangles < triangles ? ` (${count(distinctTriangles)} distinct)` : ''),
    vertices: count(scene.vertices),
    points: scene.points > 0 && count(scene.points),
    objects: count(scene.objects),
    bounds: bounds && `${point(bounds.min)} to ${point(bounds.max)}`,
    size: bounds?.max.map((max, axis) => measure(max - bounds.min[axis])).join(' x '),
    unit: scene.fileUnit && scene.fileUnit !== scene.unit ? `${scene.unit}, from ${scene.fileUnit}` : scene.unit,
    up: scene.up,
    area: measure(scene.area),
    volume: scene.volume === null ? scene.closed && 'unknown: some triangles face inward' : measure(scene.volume),
    closed: scene.closed ? 'yes' : 'no',
    shells: count(scene.shells),
    edges: `${count(scene.openEdges)} open, ${count(scene.nonManifoldEdges)} non-manifold`,
    parts: shortList(scene.parts.map(({ name, triangles }) => `${name} (${count(triangles)})`)),
    textures: shortList(scene.textures.map(({ width, height }) => `${width}x${height}`)),
    variants: shortList(scene.variants),
    clips: shortList(scene.clips.map(({ name, duration }, index) => `${index}: ${name} (${measure(duration, 3)} s)`)),
    cameras: shortList(scene.cameras.map((camera, index) => `${index}: ${withType(camera)}`)),
    lights: shortList(scene.lights.map(withType)),
    animation: scene.frames > 1 && `${count(scene.frames)} frames at ${scene.fps} fps`,
  };
  return Object.entries(rows)
    .map(([label, value]) => `${label.padEnd(11)}${printable(value || 'none')}\n`)
    .join('');
}
