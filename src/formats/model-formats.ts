// Which formats are read, and how each is told from the others.
import { MeshrayError } from '../error.js';
import { type ZipDirectory, zipDirectory } from './archives/zip-directory.js';
import type { Sliceable } from './bytes.js';
import { extensionOf, withoutGzip } from './files.js';
import type { ModelReader } from './model-source.js';
import {
  describeFile,
  hasStlLength,
  headOf,
  ifcSchema,
  isBinary,
  isPlainArchive,
  isUsdz,
  isZip,
  textStl,
} from './signatures.js';

interface Format {
  /** What messages call it. */
  title: string;
  extensions: readonly string[];
  up: 'y' | 'z';
  /** Whether a file's content shows this format. `head` is its start, as `headOf` gives it. */
  signature(head: string, bytes: Sliceable): boolean;
  /** A reader is loaded when it is first needed. */
  load(): Promise<ModelReader>;
}

/** The first row whose signature matches wins. STL leads as its header may hold anything, and the last two are the weakest. */
const formats = [
  {
    title: 'STL',
    extensions: ['stl'],
    up: 'z',
    signature: (head, bytes) => hasStlLength(bytes) || textStl.test(head),
    load: async () => (await import('./stl/read-stl.js')).readStl,
  },
  {
    title: 'PLY',
    extensions: ['ply'],
    up: 'y',
    signature: (head) => /^\s*ply\s.*?\bformat\s+(ascii|binary)/is.test(head),
    load: async () => (await import('./ply/read-ply.js')).readPly,
  },
  {
    title: 'glTF 2',
    extensions: ['gltf', 'glb', 'vrm'],
    up: 'y',
    signature: (head) =>
      /^glTF.\0\0\0/s.test(head) ||
      (/^\s*\{/.test(head) && /"asset"\s*:\s*\{.*?"version"\s*:\s*"|"(componentType|byteLength)"\s*:\s*\d/s.test(head)),
    load: async () => (await import('./gltf/read-gltf.js')).readGltf,
  },
  {
    title: '3MF',
    extensions: ['3mf'],
    up: 'z',
    signature: (_, bytes) => isZip(bytes) && holds3mf(zipDirectory(bytes)),
    load: async () => (await import('./3mf/read-3mf.js')).read3mf,
  },
  {
    title: 'STEP',
    extensions: ['step', 'stp', 'stpz', 'p21'],
    up: 'z',
    signature: (head) => /^\s*ISO-10303-21/.test(head) && !ifcSchema.test(head),
    load: async () => (await import('./cad/read-step.js')).readStep,
  },
  {
    title: 'IGES',
    extensions: ['iges', 'igs'],
    up: 'z',
    signature: (head) => /^.{72}S[ 0]{6}1(\s|.{72}[SG])/.test(head),
    load: async () => (await import('./cad/read-iges.js')).readIges,
  },
  {
    title: 'FBX',
    extensions: ['fbx'],
    up: 'y',
    signature: (head) => /^(Kaydara FBX Binary|\s*(;|FBXHeaderExtension:).*FBXVersion:)/s.test(head),
    load: async () => (await import('./fbx/read-fbx.js')).readFbx,
  },
  {
    title: 'COLLADA',
    extensions: ['dae', 'zae'],
    up: 'y',
    signature: (head) => /^\s*(<[?!].*)?<COLLADA[\s>]/s.test(head),
    load: async () => (await import('./collada/read-collada.js')).readCollada,
  },
  {
    title: 'USD',
    extensions: ['usd', 'usda', 'usdc', 'usdz'],
    up: 'y',
    signature: (head, bytes) => /^(PXR-USDC|\s*#usda\s)/.test(head) || isUsdz(bytes),
    load: async () => (await import('./usd/read-usd.js')).readUsd,
  },
  {
    title: 'OBJ',
    extensions: ['obj'],
    up: 'y',
    signature: (head, bytes) =>
      !isBinary(bytes) && !/^\s*[<[{/]/.test(head) && /^[ \t]*v([ \t]+[-+.\d]\S*){3}/m.test(head),
    load: async () => (await import('./obj/read-obj.js')).readObj,
  },
  {
    title: 'XYZ',
    extensions: ['xyz', 'xyzn', 'xyzrgb', 'pts'],
    up: 'z',
    signature: (head) =>
      /^(.*[\r\n]+){0,2}?([ \t]*[-+.\d][-+.\de]*([ \t,;]+[-+.\d][-+.\de]*){2,}[ \t]*[\r\n]+){3}/i.test(head) &&
      !/^\s*C?N?OFF/.test(head),
    load: async () => (await import('./xyz/read-xyz.js')).readXyz,
  },
] as const satisfies readonly Format[];

export type ModelFormat = (typeof formats)[number]['extensions'][number];

const rows: readonly Format[] = formats;
const formatNamed = (extension: string) => rows.find(({ extensions }) => extensions.includes(extension));
const formatOfName = (path: string) => formatNamed(extensionOf(withoutGzip(path)));

function holds3mf(directory: ZipDirectory | undefined): boolean {
  if (!directory?.has('_rels/.rels')) return directory?.has('3d/3dmodel.model') ?? false;
  return [...directory.keys()].some((path) => path.endsWith('.model'));
}

/** The format that a model's content shows, if it shows one. */
export function modelFormatOf(bytes: Sliceable): Format | undefined {
  const head = headOf(bytes);
  return rows.find(({ signature }) => signature(head, bytes));
}

/** Whether a name is that of a model, a gzipped model or a ZIP archive. */
export function isModelName(path: string): boolean {
  return formatOfName(path) !== undefined || extensionOf(path) === 'zip';
}

/** Whether a file is a ZIP or gzip archive that may have a model inside, and is not itself one. */
export function isArchive(bytes: Sliceable, name: string): boolean {
  return isPlainArchive(bytes, name) && !modelFormatOf(bytes);
}

/** Dot files, and the copies of their metadata that macOS adds to an archive. */
const hiddenEntry = /(^|\/)(\.|__MACOSX\/)/;

/**
 * The paths of the models in a ZIP archive, in order of name, for the loaders' `entry` option. Nothing is inflated.
 * Any other file has none.
 *
 * @example
 * for (const entry of listModels(bytes)) await render(await loadModel(bytes, { entry }));
 */
export function listModels(bytes: Sliceable): string[] {
  const entries = isZip(bytes) ? (zipDirectory(bytes)?.values() ?? []) : [];
  return [...entries].flatMap(({ path }) => (formatOfName(path) && !hiddenEntry.test(path) ? path : [])).sort();
}

/** Whether a file is one for `loadScene`. If not, `loadModel` reads it or says what it is. */
export function isSceneFile(bytes: Uint8Array, name = ''): boolean {
  const isJson = /^\s*(\{|\/[/*](?!Maya))/.test(headOf(bytes.subarray(0, 512)));
  return !modelFormatOf(bytes) && (isJson || !(isBinary(bytes) || describeFile(bytes, name)));
}

export function listFormats(): string {
  const titles = rows.map(({ title }) => title);
  return `${titles.slice(0, -1).join(', ')} and ${titles.at(-1)}`;
}

/** By the format that is `given`, or else the content, or else the name. */
export function chooseFormat(bytes: Uint8Array, name: string, given?: string): Format {
  const shown = modelFormatOf(bytes);
  const other = shown ? undefined : describeFile(bytes, given ? '' : withoutGzip(name));
  if (other) {
    const advice = other.advice ?? `It reads ${listFormats()} models`;
    throw new MeshrayError(`${name}: this is ${other.what}, which meshray does not read as a model. ${advice}`);
  }
  const format = given === undefined ? (shown ?? formatOfName(name)) : formatNamed(given.toLowerCase());
  if (format) return format;
  const known = rows.flatMap(({ extensions }) => extensions).join(', ');
  throw new MeshrayError(`${name}: unknown model format. Its extension, or the format option, must be one of ${known}`);
}
