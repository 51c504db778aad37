import { MeshrayError, messageOf } from '../error.js';
import { type OcctStarter, setCodecReader, setOcctStarter } from '../formats/codecs.js';
import { importCodec } from '../formats/generated/codecs.js';

setCodecReader(async (codec) => Buffer.from((await importCodec[codec]()).default, 'base64'));

/** Bundlers leave this import alone, so the package is looked for as the program runs, from wherever this code is. */
function importUnbundled(name: string): Promise<{ default: OcctStarter }> {
  return import(/* webpackIgnore: true */ /* @vite-ignore */ name);
}

setOcctStarter(async (settings) => {
  const { default: start } = await importUnbundled('occt-import-js').catch((cause) => {
    const problem = 'STEP and IGES are read by the optional package occt-import-js, which is not installed';
    throw new MeshrayError(`${problem}. Add it with "npm install occt-import-js"`, { cause });
  });
  return start(settings).catch((cause) => {
    throw new MeshrayError(`occt-import-js could not start: ${messageOf(cause)}`, { cause });
  });
});
