import { MeshrayError, messageOf } from '../error.js';
import { type OcctStarter, setOcctStarter } from '../formats/codecs.js';

export interface OcctSource {
  /** Gives occt-import-js's module, or the function that its script defines. */
  load(): Promise<{ default: OcctStarter } | OcctStarter> | OcctStarter;
  /** Where its occt-import-js.wasm is served. */
  wasmUrl: string | URL;
}

/**
 * Says where occt-import-js is, which reads STEP and IGES. Nothing is fetched until such a file is loaded.
 *
 * @example
 * import wasmUrl from 'occt-import-js/dist/occt-import-js.wasm?url';
 * useOcct({ load: () => import('occt-import-js'), wasmUrl });
 */
export function useOcct({ load, wasmUrl }: OcctSource): void {
  setOcctStarter(async (settings) => {
    try {
      const loaded = await load();
      const start = typeof loaded === 'function' ? loaded : loaded.default;
      return await start({ ...settings, locateFile: () => String(wasmUrl) });
    } catch (cause) {
      throw new MeshrayError(`occt-import-js could not start: ${messageOf(cause)}`, { cause });
    }
  });
}
