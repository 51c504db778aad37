// Writes src/formats/generated/three: the parts of three.js's loaders that parse and build, without those that fetch.
// They get a console of their own, and as much of three as they use, so they touch nothing outside themselves.
import { mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { basename } from 'node:path';
import { build, type Plugin } from 'esbuild';

const FOLDER = 'src/formats/generated/three';
const LOADERS = 'three/examples/jsm/loaders';

/** Each module's source, and the file that declares its types. */
const modules: Record<string, { source: string; types: string }> = {
  core: {
    source: `export { BufferAttribute, BufferGeometry, Object3D, Texture, VectorKeyframeTrack, QuaternionKeyframeTrack } from 'three';
      export { messages } from 'console';`,
    types: 'loaders/three-core',
  },
  fbx: {
    source: `export { AnimationParser, BinaryParser, FBXTreeParser, setTree } from '${LOADERS}/FBXLoader.js';
      export { Unzlib } from 'three/examples/jsm/libs/fflate.module.js';`,
    types: 'fbx/three-fbx',
  },
  collada: {
    source: `export { ColladaParser } from '${LOADERS}/collada/ColladaParser.js';
      export { ColladaComposer } from '${LOADERS}/collada/ColladaComposer.js';`,
    types: 'collada/three-collada',
  },
  usd: {
    source: `export { USDCParser } from '${LOADERS}/usd/USDCParser.js';
      export { USDComposer } from '${LOADERS}/usd/USDComposer.js';`,
    types: 'usd/three-usd',
  },
};

const consoleSource = `export const messages = new Set();
  const keep = (message) => void messages.add(String(message));
  export const console = { debug() {}, log() {}, warn: keep, error: keep };`;

/** What a subclass can't change. */
const edits: Record<string, [from: string, to: string][]> = {
  'FBXLoader.js': [
    [
      'export { FBXLoader };',
      `export { AnimationParser, BinaryParser, FBXTreeParser };
      export function setTree(tree) { fbxTree = tree; connections = sceneGraph = undefined; }`,
    ],
    // It would search the whole scene for each animated model.
    [
      'parseAnimationLayers( curveNodesMap ) {',
      '$& const byId = new Map(); sceneGraph.traverse( ( o ) => byId.set( o.ID, [ o ] ) );',
    ],
    ['sceneGraph.traverse( function ( child ) {', 'byId.get( rawModel.id )?.forEach( function ( child ) {'],
    // Keeps any shear, which position, rotation and scale can't hold.
    ['node.applyMatrix4( transform );', '$& node.matrix.copy( transform ); node.matrixAutoUpdate = false;'],
  ],
  'ColladaParser.js': [["new DOMParser().parseFromString( text, 'application/xml' )", 'text']],
  // A node that stands in for its only child would overwrite the transform of an instanced one.
  'ColladaComposer.js': [['nodes.length === 0 && objects.length === 1', '$& && instanceNodes.length === 0']],
  'USDComposer.js': [['new ImageLoader( manager )', 'null']],
  'USDCParser.js': [
    // The second count leaves out the empty path, which a file has if any reference is to a default prim.
    ['const numPaths =', 'let numPaths ='],
    ['reader.readUint64(); // Read duplicate numPaths', 'numPaths = Math.min( numPaths, reader.readUint64() ); //'],
    // No byte of LZ4 stands for more than 255, and room for integers is at most 17 times what they take.
    [
      'function decompressLZ4( input, uncompressedSize ) {',
      "$& if ( uncompressedSize > 17 * 255 * input.length ) throw new RangeError( 'LZ4 size' );",
    ],
  ],
};

const plugin: Plugin = {
  name: 'three',
  setup({ onResolve, onLoad, resolve }) {
    onResolve({ filter: /^(core|fbx|collada|usd|console)$/ }, ({ path }) => ({ path, namespace: 'made' }));
    onLoad({ filter: /./, namespace: 'made' }, ({ path }) => ({
      contents: modules[path]?.source ?? consoleSource,
      resolveDir: '.',
    }));
    // From its source, unused classes can be left out.
    onResolve({ filter: /^three$/ }, ({ kind }) => resolve('three/src/Three.Core.js', { kind, resolveDir: '.' }));
    onLoad({ filter: /\.js$/ }, ({ path }) => {
      let contents = readFileSync(path, 'utf8');
      for (const [from, to] of edits[basename(path)] ?? []) {
        if (!contents.includes(from)) throw new Error(`three's ${basename(path)} has changed: it lacks ${from}`);
        contents = contents.replace(from, to);
      }
      return { contents: /\bconsole\./.test(contents) ? `import { console } from 'console';${contents}` : contents };
    });
  },
};

const { outputFiles } = await build({
  entryPoints: Object.keys(modules).map((name) => ({ in: name, out: name })),
  outdir: FOLDER,
  bundle: true,
  splitting: true,
  format: 'esm',
  minify: true,
  target: 'es2024',
  legalComments: 'none',
  define: { window: 'undefined', __THREE_DEVTOOLS__: 'undefined' },
  plugins: [plugin],
  write: false,
  logLevel: 'warning',
});

rmSync(FOLDER, { recursive: true, force: true });
mkdirSync(FOLDER, { recursive: true });
for (const { path, text } of outputFiles) {
  const [reach] = /\bfetch\(|XMLHttpRequest|\bconsole\.|__THREE__/.exec(text) ?? [];
  if (reach) throw new Error(`three's loaders have changed: ${basename(path)} now has ${reach}`);
  writeFileSync(path, text);
}
for (const [name, { types }] of Object.entries(modules)) {
  writeFileSync(`${FOLDER}/${name}.d.ts`, `export * from '../../${types}.js';\n`);
}
