import { setCodecReader } from '../formats/codecs.js';
import { platform } from '../render/platform.js';
import { importCodec } from './generated/codecs.js';

// Each decoder's WebAssembly is text in a module of its own, which any bundler keeps and a page fetches only if needed.
setCodecReader(async (codec) => platform().decodeBase64((await importCodec[codec]()).default));
