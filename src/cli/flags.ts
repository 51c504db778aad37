// Every flag is defined here once, so that it means the same in each command that takes it.
import { type Command, Option } from 'commander';
import {
  type AsciiOptions,
  type ColorDepth,
  glyphStyleNames,
  type LoadOptions,
  limits,
  passNames,
  type StillOptions,
} from '../node/index.js';
import { stillEndings } from '../node/picture-formats.js';
import {
  type FrameRange,
  parseChoice,
  parseChoices,
  parseFrames,
  parseNumber,
  parseSeconds,
  parseShard,
  parseSize,
  parseWhole,
  type Shard,
} from './flag-values.js';

/** Most flags are library options of the same name. These are the rest. */
export interface Flags
  extends Omit<AsciiOptions, 'color' | 'environment'>,
    Omit<LoadOptions, 'onFile' | 'limits'>,
    StillOptions {
  timeout?: number;
  output?: string;
  format?: string;
  environment?: string;
  size?: [number, number];
  frames?: FrameRange;
  duration?: number;
  color?: ColorDepth | 'auto';
  shard?: Shard;
  resume?: boolean;
  recursive?: boolean;
  watch?: boolean;
  inline?: boolean;
  quiet?: boolean;
  json?: boolean;
  text?: string;
  font?: string;
}

function flag(usage: string, description: string, parse?: (text: string) => unknown): Option {
  const option = new Option(usage, description);
  return parse ? option.argParser(parse) : option;
}

export const pixelSize = () => flag('--size <WxH>', 'width and height in pixels (default 800x600)', parseSize);

export const pictureFlags = () => [
  flag('--mode <name>', 'classic, path (global illumination), depth or normals'),
  flag('--samples <n>', 'the most rays a pixel may take (default 16; path 64)', parseNumber),
  flag('--bounces <n>', 'reflections after the first hit (default 8)', parseNumber),
  flag('--seed <n>', 'picks the random numbers (default 0)', parseNumber),
  flag('--exposure <stops>', 'each stop doubles the light (default 0)', parseNumber),
  flag('--background <colour>', 'a CSS colour, transparent or environment'),
  flag('--material <name>', 'a built-in material or a colour, for every part'),
  flag('--environment <file>', 'an .hdr or .exr map, in place of the studio lights'),
  flag('--ground', 'a shadow under the objects (default for a model)'),
  flag('--no-ground', 'no shadow under the objects'),
  flag('--tone-map <name>', 'neutral, or none to clip bright light (default neutral)'),
  flag('--no-denoise', "keep path mode's noise"),
];

export const fileFlags = () => [
  flag('--format <name>', "png, jpg, webp or exr, where the output's name doesn't say", parseChoice(stillEndings())),
  flag('--quality <n>', 'of a JPEG or WebP, from 1 to 100 (default 90)', parseWhole(1, 100)),
  flag('--passes <names>', `also save the camera and any of ${passNames.join(',')}`, parseChoices(passNames)),
];

export const viewFlags = () => [
  flag('--up <axis>', 'x, y, z, -x, -y or -z (default y, or what the model has)'),
  flag('--azimuth <degrees>', 'view from this far to the right of the front', parseNumber),
  flag('--elevation <degrees>', 'view from this far above the level', parseNumber),
  flag('--zoom <factor>', '2 shows everything twice as large', parseNumber),
  flag('--fov <degrees>', 'the vertical field of view (default 30)', parseNumber).conflicts('orthographic'),
  flag('--orthographic', 'no perspective, fitted to the objects'),
];

export const drawingFlags = () => [
  flag('--edges', 'lines on silhouettes, creases and open borders'),
  flag('--wireframe', 'lines on every triangle'),
  flag('--view <names>', 'front, back, left, right, top, bottom or iso; several, with commas, make a sheet'),
  flag('--dimensions', 'axes and overall sizes'),
  flag('--section <axis[=at]>', 'cut away the side toward x, y, z, -x, -y or -z (default: at the middle)'),
];

export const frameFlag = () => flag('--frame <n>', 'one frame, counted from 0', parseWhole(0, limits.frames));

export const animationFlags = () => [
  frameFlag().conflicts('frames'),
  flag('--frames <A-B>', 'frames A to B inclusive, or all', parseFrames),
  flag('--fps <n>', 'frames a second (default 30)', parseNumber),
  flag('--duration <seconds>', 'stop after this long; when saving a turntable, the time of a turn', parseSeconds),
  flag('--turntable', 'spin the objects once round the up axis'),
];

const colorChoices = ['auto', 'never', '16', '256', 'true'];

export const textFlags = () => [
  flag('--size <WxH>', "columns and rows (default: the terminal's, or 80x24)", parseSize),
  flag('--glyphs <style>', glyphStyleNames.join(', '), parseChoice(glyphStyleNames)),
  flag('--ramp <characters>', "the ramp style's characters, dark to bright"),
  flag('--invert', 'for dark text on a light terminal'),
  flag('--color <depth>', colorChoices.join(', '), parseChoice(colorChoices)),
  flag('--cell-aspect <ratio>', "a character's height over its width (default 2)", parseNumber),
];

export const inlineFlag = () => flag('--inline', 'play once below the prompt, and leave the last frame there');

export const timeLimitFlag = () =>
  flag('--time-limit <seconds>', 'in path mode, stop each picture after this long', parseSeconds);

export const timeoutFlag = () => flag('--timeout <seconds>', 'give up on an input after this long', parseSeconds);

export const farmFlags = () => [
  flag('--shard <I/N>', 'do share I of N, from 1, of the frames or files', parseShard),
  flag('--resume', 'skip outputs that are whole and up to date'),
];

export const runFlags = () => [
  flag('--threads <n>', 'how many cores to use (default: all)', parseWhole(1, limits.threads)),
  flag('--watch', 'start again when the input changes'),
];

export const inputFlags = () => [
  flag('--text <words>', 'solid words, in place of an input; \\n starts a line'),
  flag('--font <file>', 'a .ttf, .otf or .woff font for --text'),
  flag('--smooth <degrees>', 'make normals afresh, with creases past this angle; 0 is flat', parseNumber),
  flag('--variant <name>', "one of the model's material variants"),
  flag('--clip <name>', "one of the model's animation clips, by name or index, or none"),
  flag('--camera <name>', "one of the model's own cameras, by name or index"),
  flag('--lights <source>', "file (the model's own) or studio", parseChoice(['file', 'studio'])),
  flag('--entry <path>', 'one of the models in a ZIP archive'),
  flag('--root <folder>', 'one more folder that inputs may read files from'),
  flag('-q, --quiet', 'no progress, notes or warnings'),
];

/** Adds flags to a command, under their headings in its help. */
export function addFlags(command: Command, groups: Record<string, Option[]>): Command {
  for (const [heading, options] of Object.entries(groups)) {
    for (const option of options) command.addOption(option.helpGroup(`${heading}:`));
  }
  return command;
}
