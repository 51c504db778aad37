import { isBuiltin } from 'node:module';
import { basename } from 'node:path';
import type * as esbuild from 'esbuild';
import type * as rolldown from 'rolldown';

/** How the table that `build-codecs.ts` writes imports a codec. */
const codecImport = /^\.\/wasm\/[\w-]+\.js$/;

/** Leaves the codecs out of a build, which imports them from `folder`. */
export function sharedCodecs(folder: string): esbuild.Plugin {
  return {
    name: 'shared-codecs',
    setup(build) {
      build.onResolve({ filter: codecImport }, ({ path }) => ({ path: `${folder}/${basename(path)}`, external: true }));
    },
  };
}

/** Likewise for the command, which takes the base64 out of the file: that spares it starting the ES module loader. */
export function readSharedCodecs(folder: string): rolldown.Plugin {
  const prefix = '\0codec:';
  return {
    name: 'read-shared-codecs',
    resolveId: { filter: { id: codecImport }, handler: (path) => prefix + basename(path, '.js') },
    load: {
      filter: { id: new RegExp(`^${prefix}`) },
      handler: (id) => `
        import { readFileSync } from 'node:fs';
        const text = readFileSync(__dirname + '/${folder}/${id.slice(prefix.length)}.js', 'latin1');
        export default text.slice(text.indexOf("'") + 1, text.lastIndexOf("'"));`,
    },
  };
}

/** Turns a CommonJS dependency's `require('zlib')` into an import, since an ES module has no `require`. */
export const builtinsAsImports: esbuild.Plugin = {
  name: 'builtins-as-imports',
  setup(build) {
    build.onResolve({ filter: /^(node:)?[a-z_/]+$/ }, ({ path, kind }) =>
      kind === 'require-call' && isBuiltin(path) ? { path: path.replace(/^node:/, ''), namespace: 'builtin' } : null,
    );
    build.onLoad({ filter: /./, namespace: 'builtin' }, ({ path }) => ({
      contents: `import builtin from 'node:${path}'; module.exports = builtin;`,
    }));
  },
};
