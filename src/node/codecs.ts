import { MeshrayError, messageOf } from '../error.js';
import { type OcctStarter, setCodecReader, setOcctStarter } from '../formats/codecs.js';
import { importCodec } from '../formats/generated/codecs.js';
import type { OcctLocation } from '../loader/protocol.js';

setCodecReader(async (codec) => Uint8Array.fromBase64((await importCodec[codec]()).default));

/** Bundlers leave this import alone, so the package is looked for as the program runs, from wherever this code is. */
function importUnbundled(name: string): Promise<{ default: OcctStarter }> {
  return import(/* @vite-ignore */ name);
}

async function importOcct(): Promise<OcctStarter> {
  const { default: start } = await importUnbundled('occt-import-js').catch((cause) => {
    const problem = 'STEP and IGES are read by the optional package occt-import-js, which is not installed';
    throw new MeshrayError(`${problem}. Add it with "npm install occt-import-js"`, { cause });
  });
  return start;
}

setOcctStarter(async (settings) =>
  (await importOcct())(settings).catch((cause) => {
    throw new MeshrayError(`occt-import-js could not start: ${messageOf(cause)}`, { cause });
  }),
);

/** A loader thread's script is no file, so it must be told where the package is. The module cache knows. */
export async function locateOcct(): Promise<OcctLocation | undefined> {
  const start = await importOcct();
  const { cache } = process.getBuiltinModule('node:module').createRequire(process.execPath);
  const found = Object.values(cache).find((module) => module?.exports === start);
  return found && { script: found.filename, wasm: found.filename.replace(/js$/, 'wasm') };
}
