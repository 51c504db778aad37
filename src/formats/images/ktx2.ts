import { MeshrayError } from '../../error.js';
import type { Image } from '../../scene/image.js';
import { viewOf } from '../bytes.js';
import { readCodec } from '../codecs.js';
import { createBasis } from '../generated/basis.js';
import { restartable } from '../restartable.js';
import type { ImageReader } from './image-reader.js';

/** The part of the Basis Universal transcoder that is used. */
interface Basis {
  initializeBasis(): void;
  KTX2File: new (
    bytes: Uint8Array,
  ) => {
    isValid(): boolean;
    startTranscoding(): number;
    /** After the format come flags, and two channels that only one- and two-channel formats use. */
    transcodeImage(
      to: Uint8Array,
      level: number,
      layer: number,
      face: number,
      format: number,
      ...rest: number[]
    ): number;
    delete(): void;
  };
}

const RGBA32 = 13;
/** Where the header's fields are. The first entry of the level index is the largest image. */
const at = { width: 20, height: 24, depth: 28, layers: 32, faces: 36, descriptor: 48, level: 80 };
const colorModels = { etc1s: 163, uastc: 166 };

const withTranscoder = restartable(async () => {
  const basis = (await createBasis({ wasmBinary: await readCodec('basis'), print() {}, printErr() {} })) as Basis;
  basis.initializeBasis();
  return basis;
});

export const reader: ImageReader = {
  readHeader(bytes, view) {
    const word = (offset: number) => view.getUint32(offset, true);
    const [start, length, unpacked] = [0, 8, 16].map((offset) => Number(view.getBigUint64(at.level + offset, true)));
    if (start + length > bytes.length) return undefined;
    const [width, height] = [word(at.width), word(at.height)];
    if (!Object.values(colorModels).includes(view.getUint8(word(at.descriptor) + 12))) {
      throw new MeshrayError('the KTX2 image is neither ETC1S nor UASTC. Save it as one of those, or as a PNG');
    }
    if (word(at.depth) > 1 || word(at.layers) > 1 || word(at.faces) > 1) {
      throw new MeshrayError('the KTX2 image is a cube map, an array or a volume. Save one picture of it');
    }
    // The transcoder allocates whatever this claims. Blocks of 4×4 pixels take 16 bytes at most.
    if (unpacked > 16 * Math.ceil(width / 4) * Math.ceil(height / 4)) {
      throw new MeshrayError(`the KTX2 image is damaged: it claims ${unpacked} bytes for ${width}×${height} pixels`);
    }
    return { width, height };
  },
  decode: (bytes) => withTranscoder((basis) => transcode(basis, bytes)),
};

/** Only the largest level is read, since the kernel makes its own mip chain. */
function transcode(basis: Basis, bytes: Uint8Array): Image {
  const [width, height] = [at.width, at.height].map((offset) => viewOf(bytes).getUint32(offset, true));
  const data = new Uint8Array(4 * width * height);
  const file = new basis.KTX2File(bytes);
  const isDone = file.isValid() && file.startTranscoding() && file.transcodeImage(data, 0, 0, 0, RGBA32, 0, -1, -1);
  file.delete();
  if (!isDone) throw new Error('the Basis transcoder gave up');
  return { width, height, data };
}
