import { makeRoomForCodec } from './restartable.js';

/** Each codec's WebAssembly, as a path in its npm package. The build makes each a module that loads on first use. */
export const codecFiles = {
  png: '@jsquash/png/codec/pkg/squoosh_png_bg.wasm',
  jpeg: '@jsquash/jpeg/codec/dec/mozjpeg_dec.wasm',
  webp: '@jsquash/webp/codec/dec/webp_dec.wasm',
  jpegEncoder: '@jsquash/jpeg/codec/enc/mozjpeg_enc.wasm',
  webpEncoder: '@jsquash/webp/codec/enc/webp_enc.wasm',
  draco: 'draco3dgltf/draco_decoder_gltf.wasm',
  basis: 'three/examples/jsm/libs/basis/basis_transcoder.wasm',
} as const;

export type Codec = keyof typeof codecFiles;
type CodecReader = (codec: Codec) => Promise<BufferSource>;

let reader: CodecReader | undefined;

/** Each platform's entry file says here how to fetch one of `codecFiles`. */
export function setCodecReader(read: CodecReader): void {
  reader = read;
}

export function readCodec(codec: Codec): Promise<BufferSource> {
  if (!reader) throw new Error('setCodecReader has not been called: import meshray through one of its entry files');
  return reader(codec);
}

/** Starts occt-import-js with Emscripten's settings. It is never bundled, so each platform says where to find it. */
export type OcctStarter = (settings: object) => Promise<unknown>;

let occtStarter: OcctStarter;

export function setOcctStarter(start: OcctStarter): void {
  occtStarter = start;
}

export const startOcct: OcctStarter = async (settings) => {
  makeRoomForCodec();
  return occtStarter(settings);
};

/** The setting that hands an Emscripten script its WebAssembly. */
export async function emscriptenSetting(codec: Codec): Promise<object> {
  const module = await WebAssembly.compile(await readCodec(codec));
  const instantiateWasm = (imports: WebAssembly.Imports, receive: (instance: WebAssembly.Instance) => void) =>
    receive(new WebAssembly.Instance(module, imports));
  return { instantiateWasm };
}
