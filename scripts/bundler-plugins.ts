import { isBuiltin } from 'node:module';
import { basename } from 'node:path';
import type * as esbuild from 'esbuild';
import type * as rolldown from 'rolldown';

/** Codecs are handed their WebAssembly, but their scripts still work out where it is, which bundlers would try to follow. */
export const nowhere = { 'import.meta': '{ "url": "file:///" }', __dirname: '""', __filename: '""' };

/** A generated module that holds one long string: the kernel, a codec, or the loader thread's script. */
const embeddedImport = /(^\.|generated)\/embedded\/[\w-]+\.js$/;

/** Leaves those out of a build, which imports them from `folder`. */
export function shareEmbedded(folder: string): esbuild.Plugin {
  return {
    name: 'share-embedded',
    setup(build) {
      build.onResolve({ filter: embeddedImport }, ({ path }) => ({
        path: `${folder}/${basename(path)}`,
        external: true,
      }));
    },
  };
}

/** Likewise for the command, which takes the string out of the file: that spares it starting the ES module loader. */
export function readEmbedded(folder: string): rolldown.Plugin {
  const prefix = '\0embedded:';
  return {
    name: 'read-embedded',
    resolveId: { filter: { id: embeddedImport }, handler: (path) => prefix + basename(path, '.js') },
    load: {
      filter: { id: new RegExp(`^${prefix}`) },
      handler: (id) => `
        import { readFileSync } from 'node:fs';
        const text = readFileSync(__dirname + '/${folder}/${id.slice(prefix.length)}.js', 'utf8');
        export default JSON.parse(text.slice('export default'.length));`,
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
