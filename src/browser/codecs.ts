import { MeshrayError } from '../error.js';
import { setCodecReader, setOcctStarter } from '../formats/codecs.js';
import { importCodec } from '../formats/generated/codecs.js';

setCodecReader(async (codec) => Uint8Array.fromBase64((await importCodec[codec]()).default));

setOcctStarter(async () => {
  throw new MeshrayError('STEP and IGES are read by the package occt-import-js. Say where it is with useOcct()');
});
