import { MeshrayError } from '../error.js';
import { setCodecReader, setOcctStarter } from '../formats/codecs.js';
import { importCodec } from '../formats/generated/codecs.js';
import { platform } from '../render/platform.js';

setCodecReader(async (codec) => platform().decodeBase64((await importCodec[codec]()).default));

setOcctStarter(async () => {
  throw new MeshrayError('STEP and IGES are read by the package occt-import-js. Say where it is with useOcct()');
});
