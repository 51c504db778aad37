// Tells what a file is from its first bytes, since names are often missing or wrong.
import { type Sliceable, viewOf } from './bytes.js';
import { extensionOf } from './files.js';

/** Enough to pass the comments at the top of a text file. */
const headSize = 16_384;

const latin1 = (bytes: Sliceable, length: number) =>
  String.fromCharCode.apply(null, bytes.subarray(0, length) as unknown as number[]);

const hasUtf16Mark = (bytes: Sliceable) => /^(\xff\xfe|\xfe\xff)/.test(latin1(bytes, 2));

/** The start of a file, one character to a byte. Less its byte-order mark and zeros, UTF-16 reads as ASCII. */
export function headOf(bytes: Sliceable): string {
  const head = latin1(bytes, headSize);
  return hasUtf16Mark(bytes) ? head.slice(2).replaceAll('\0', '') : head.replace(/^\xef\xbb\xbf/, '');
}

/** Text has none of the first nine control codes, unless it is UTF-16, and nearly all binary data does. */
export function isBinary(bytes: Sliceable): boolean {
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
export const hasStlLength = (bytes: Sliceable) =>
  bytes.length > 84 && bytes.length === 84 + 50 * viewOf(bytes.subarray(80, 84)).getUint32(0, true);
export const textStl = /^\s*solid.{0,512}?\bfacet.{0,256}?\bvertex\s/is;

/** For a file that is known to be STL. Binary ones may start with "solid" too, and text may have zeros in its name. */
export function isBinaryStl(bytes: Uint8Array): boolean {
  return hasStlLength(bytes) || (isBinary(bytes) && !textStl.test(headOf(bytes)));
}

export interface FileKind {
  /** Such as "a Blender file". */
  what: string;
  /** What to do, if converting it is not the answer. */
  advice?: string;
}

const unpack = 'Unpack it first';
const zipSignature = /^PK[^\t-\xff]{2}/;
const gzipSignature = /^.\x8b[^\t-\xff]/s;
/** IFC is written in STEP's syntax, but holds other things. */
export const ifcSchema = /^\s*ISO-10303-21.*FILE_SCHEMA[\s(]*'IFC/s;

export const isZip = (bytes: Sliceable) => zipSignature.test(latin1(bytes, 4));
export const isGzip = (bytes: Sliceable) => gzipSignature.test(latin1(bytes, 4));

/** USDZ is a ZIP file that compresses nothing, and whose first entry is its root layer. */
export function isUsdz(bytes: Sliceable): boolean {
  if (bytes.length < 30 || !isZip(bytes)) return false;
  const header = viewOf(bytes.subarray(0, 30));
  return header.getUint16(8, true) === 0 && /\.usd[ac]?$/i.test(latin1(bytes, 30 + header.getUint16(26, true)));
}

/** Files that are handed in as models or textures, and aren't read. Each has its extensions, and any signature. */
const otherKinds: [what: string, extensions: string, signature?: RegExp, advice?: string][] = [
  ['a Git LFS pointer', '', /^version https:\/\/git-lfs/, 'Fetch the file itself with "git lfs pull"'],
  ['a web page', 'html htm', /^\s*<(!doctype html|html)/i, 'Download the file itself'],
  ['an IFC building model', 'ifc ifczip', ifcSchema],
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
  ["a slicer's G-code", 'gcode bgcode', /^GCDE.\0\0\0/s, 'Give the model or the project that was sliced'],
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
  ['a ZIP archive', '', zipSignature, unpack],
  ['a gzip archive', '', gzipSignature, unpack],
  ['a tar archive', 'tar tgz', /^.{257}ustar/s, unpack],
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

/** Whether a ZIP or gzip file is only that, and not a document of some program's that is compressed underneath. */
export function isPlainArchive(bytes: Sliceable, name: string): boolean {
  if (!isZip(bytes) && !isGzip(bytes)) return false;
  return describeFile(bytes.subarray(0, headSize), name)?.advice === unpack;
}
