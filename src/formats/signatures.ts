// Tells what a file is from its first bytes, since names are often missing or wrong.
import { viewOf } from './bytes.js';
import { extensionOf } from './files.js';

/** Enough to pass the comments at the top of a text file. */
const headSize = 16_384;

const latin1 = (bytes: Uint8Array, length: number) =>
  String.fromCharCode.apply(null, bytes.subarray(0, length) as unknown as number[]);

const hasUtf16Mark = (bytes: Uint8Array) => /^(\xff\xfe|\xfe\xff)/.test(latin1(bytes, 2));

/** The start of a file, one character to a byte. Less its byte-order mark and zeros, UTF-16 reads as ASCII. */
function headOf(bytes: Uint8Array): string {
  const head = latin1(bytes, headSize);
  return hasUtf16Mark(bytes) ? head.slice(2).replaceAll('\0', '') : head.replace(/^\xef\xbb\xbf/, '');
}

/** Text has none of the first nine control codes, unless it is UTF-16, and nearly all binary data does. */
export function isBinary(bytes: Uint8Array): boolean {
  return /[^\t-\xff]/.test(latin1(bytes, 512)) && !hasUtf16Mark(bytes);
}

const imageSignatures = {
  PNG: /^\x89PNG/,
  JPEG: /^\xff\xd8\xff/,
  WebP: /^RIFF.{4}WEBP/s,
  KTX2: /^\xabKTX 20\xbb/,
  BMP: /^BM.{13}\0\0\0/s,
};

export type ImageFormat = keyof typeof imageSignatures | 'TGA';

export function imageFormatOf(bytes: Uint8Array): ImageFormat | undefined {
  const head = latin1(bytes, 18);
  const signed = Object.entries(imageSignatures).find(([, signature]) => signature.test(head));
  // TGA has no signature, but few values are valid for its colour map, image type and depth.
  const isTga = bytes[1] <= 1 && [1, 2, 3, 9, 10, 11].includes(bytes[2]) && [8, 15, 16, 24, 32].includes(bytes[16]);
  return (signed?.[0] as ImageFormat | undefined) ?? (isTga ? 'TGA' : undefined);
}

/** A binary STL may start with anything at all, but its count gives its length. */
const hasStlLength = (bytes: Uint8Array) =>
  bytes.length > 84 && bytes.length === 84 + 50 * viewOf(bytes).getUint32(80, true);
const textStl = /^\s*solid.{0,512}?\bfacet.{0,256}?\bvertex\s/is;

/** For a file that is known to be STL. Binary ones may start with "solid" too, and text may have zeros in its name. */
export function isBinaryStl(bytes: Uint8Array): boolean {
  return hasStlLength(bytes) || (isBinary(bytes) && !textStl.test(headOf(bytes)));
}

/** The format that a model's content shows, if it shows one. */
export function modelFormatOf(bytes: Uint8Array): 'stl' | 'ply' | 'gltf' | 'obj' | undefined {
  if (hasStlLength(bytes)) return 'stl';
  const head = headOf(bytes);
  if (/^glTF.\0\0\0/s.test(head)) return 'gltf';
  if (/^\s*ply\s.*?\bformat\s+(ascii|binary)/is.test(head)) return 'ply';
  if (/^\s*\{/.test(head)) {
    const hasGltfKey = /"asset"\s*:\s*\{.*?"version"\s*:\s*"|"(componentType|byteLength)"\s*:\s*\d/s.test(head);
    return hasGltfKey ? 'gltf' : undefined;
  }
  if (textStl.test(head)) return 'stl';
  if (isBinary(bytes) || /^\s*[<[/]/.test(head)) return undefined;
  return /^[ \t]*v([ \t]+[-+.\d]\S*){3}/m.test(head) ? 'obj' : undefined;
}

export interface FileKind {
  /** Such as "an FBX model". */
  what: string;
  /** What to do, if converting it is not the answer. */
  advice?: string;
}

const unpack = 'Unpack it first';

/** Files that are handed in as models or textures, and aren't read. Each has its extensions, and any signature. */
const otherKinds: [what: string, extensions: string, signature?: RegExp, advice?: string][] = [
  ['a Git LFS pointer', '', /^version https:\/\/git-lfs/, 'Fetch the file itself with "git lfs pull"'],
  ['a web page', 'html htm', /^\s*<(!doctype html|html)/i, 'Download the file itself'],
  ['an FBX model', 'fbx', /^(Kaydara FBX|; FBX \d)/],
  ['a 3MF model', '3mf', /^PK.*(3D\/[\w/]+\.model)/s],
  ['a USD scene', 'usd usda usdc usdz', /^(PXR-USDC|#usda |PK.{28}[ -~]*\.usd)/s],
  ['a STEP model', 'step stp ifc', /^\s*ISO-10303-21/],
  ['an IGES model', 'iges igs', /^.{72}S[ 0]{6}1\s/],
  ['a COLLADA model', 'dae', /^\s*<.*<COLLADA/s],
  ['a Blender file', 'blend', /^BLENDER([-_][vV]\d{3}|\d\d-)/],
  ['a Rhino model', '3dm', /^3D Geometry File Format/],
  ['a VRML or X3D model', 'wrl vrml x3d', /^(#VRML|\s*<.*<X3D)/s],
  ['an OFF model', 'off', /^C?N?OFF\s+[\d#]/],
  ['a MagicaVoxel model', 'vox', /^VOX .\0\0\0/s],
  ['a bare Draco mesh', 'drc', /^DRACO.[^\t-\xff]/s],
  ['an Alembic scene', 'abc', /^Ogawa\xff/],
  ['an AMF model', 'amf', /^\s*<.*<amf/s],
  ['a 3ds Max file', '3ds max'],
  ['a Maya scene', 'ma mb', /^\/\/Maya ASCII/],
  ['a SketchUp model', 'skp'],
  ['an AutoCAD drawing', 'dxf dwg'],
  ["a CAD program's own file", 'sldprt sldasm f3d fcstd ipt iam catpart scad'],
  ['a material library', 'mtl', undefined, 'Give the OBJ file that uses it'],
  ['a GIF image', 'gif', /^GIF8[79]a/],
  ['a TIFF image', 'tif tiff', /^(II\*\0|MM\0\*)/],
  ['a KTX 1 image', 'ktx', /^\xabKTX /],
  ['a DDS image', 'dds', /^DDS \|\0/],
  ['an OpenEXR image', 'exr', /^v\/1[^\t-\xff]/],
  ['a Radiance image', 'hdr', /^#\?(RADIANCE|RGBE)/],
  ['a Photoshop image', 'psd', /^8BPS\0/],
  ['an AVIF or HEIC image', 'avif heic', /^.{4}ftyp(avif|hei[cx]|mif1)/s],
  ['an SVG drawing', 'svg', /^\s*<(.*<)?svg\s/s],
  ['a PDF document', 'pdf', /^%PDF-/],
  ['a ZIP archive', 'zip', /^PK[^\t-\xff]{2}/, unpack],
  ['a gzip archive', 'gz tgz', /^.\x8b[^\t-\xff]/s, unpack],
  ['a Zstandard archive', 'zst', /^\(\xb5\/\xfd/, unpack],
  ['a 7-Zip or RAR archive', '7z rar', /^(7z\xbc\xaf|Rar!)/, unpack],
];

/** Names an image, or a file of a kind that isn't read, by its first bytes or else its extension. */
export function describeFile(bytes: Uint8Array, name: string): FileKind | undefined {
  const image = imageFormatOf(bytes);
  if (image) return { what: `a ${image} image` };
  const [head, extension] = [headOf(bytes), extensionOf(name)];
  const signed = otherKinds.find(([, , signature]) => signature?.test(head));
  const named = otherKinds.find(([, extensions]) => extension && extensions.split(' ').includes(extension));
  // Many formats are archives underneath.
  const kind = (signed?.[3] === unpack && named) || signed || named;
  return kind && { what: kind[0], advice: kind[3] };
}

/** Whether a file is one for `loadScene`. If not, `loadModel` reads it or says what it is. */
export function isSceneFile(bytes: Uint8Array, name = ''): boolean {
  const isJson = /^\s*(\{|\/[/*](?!Maya))/.test(headOf(bytes.subarray(0, 512)));
  return !modelFormatOf(bytes) && (isJson || !(isBinary(bytes) || describeFile(bytes, name)));
}
