import { MeshrayError } from '../error.js';
import { setCodecReader, setOcctStarter } from '../formats/codecs.js';
import { platform } from '../render/platform.js';
import { importCodec } from './generated/codecs.js';

// Each decoder's WebAssembly is text in a module of its own, which any bundler keeps and a page fetches only if needed.
setCodecReader(async (codec) => platform().decodeBase64((await importCodec[codec]()).default));

setOcctStarter(async () => {
  throw new MeshrayError('STEP and IGES are read by the package occt-import-js. Say where it is with useOcct()');
});
