import { MeshrayError, messageOf } from '../error.js';
import { type OcctStarter, setOcctStarter } from '../formats/codecs.js';
import type { OcctLocation } from '../loader/protocol.js';

export interface OcctSource {
  /** Gives occt-import-js's module, or the function that its script defines. */
  load(): Promise<{ default: OcctStarter } | OcctStarter> | OcctStarter;
  /** Where its occt-import-js.wasm is served. */
  wasmUrl: string | URL;
  /** Where its occt-import-js.js is served. With this, a load that has a `signal` or `limits` runs it off the page's thread. */
  scriptUrl?: string | URL;
}

let location: OcctLocation | undefined;

export const locateOcct = async (): Promise<OcctLocation | undefined> => location;

/**
 * Says where occt-import-js is, which reads STEP and IGES. Nothing is fetched until such a file is loaded.
 *
 * @example
 * import wasmUrl from 'occt-import-js/dist/occt-import-js.wasm?url';
 * useOcct({ load: () => import('occt-import-js'), wasmUrl });
 */
export function useOcct({ load, wasmUrl, scriptUrl }: OcctSource): void {
  location = scriptUrl ? { script: new Request(scriptUrl).url, wasm: new Request(wasmUrl).url } : undefined;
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
