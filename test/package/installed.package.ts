// Installs the package outside the checkout, as users do. It needs git, util-linux's script and the npm registry.
import { copyFileSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { Document, NodeIO } from '@gltf-transform/core';
import { KHRDracoMeshCompression } from '@gltf-transform/extensions';
import Ajv from 'ajv';
import draco from 'draco3dgltf';
import { parse } from 'jsonc-parser';
import { PNG } from 'pngjs';
import { beforeAll, describe, expect, test } from 'vitest';
import { ktx2, picture } from '../formats/samples.js';
import { checkout, install, manifest, run, tool, usePackedPackage } from './support.js';

const { scratch, tarball } = usePackedPackage();

/** A right triangle with legs of 4 and 3, compressed by Draco's own encoder. */
async function makeDracoGlb() {
  const document = new Document();
  const buffer = document.createBuffer();
  const accessor = (type, array) => document.createAccessor().setType(type).setArray(array).setBuffer(buffer);
  const primitive = document
    .createPrimitive()
    .setAttribute('POSITION', accessor('VEC3', Float32Array.of(0, 0, 0, 4, 0, 0, 0, 3, 0)))
    .setIndices(accessor('SCALAR', Uint16Array.of(0, 1, 2)));
  document.createScene().addChild(document.createNode().setMesh(document.createMesh().addPrimitive(primitive)));
  document.createExtension(KHRDracoMeshCompression).setRequired(true);
  return new NodeIO()
    .registerExtensions([KHRDracoMeshCompression])
    .registerDependencies({ 'draco3d.encoder': await draco.createEncoderModule() })
    .writeBinary(document);
}

test('the packed package is under 4 MB', () => expect(statSync(tarball).size).toBeLessThan(4e6));

test('publint finds nothing wrong', () => void run(scratch, tool('publint'), 'run', tarball, '--strict'));

test('the types resolve as the code does', () => void run(scratch, tool('attw'), tarball, '--profile', 'esm-only'));

describe.each([
  ['a tarball', tarball],
  ['the last commit, by a git URL', `git+${pathToFileURL(checkout).href.replace(/\/$/, '')}`],
])('installed from %s', (name, source) => {
  const project = join(scratch, name);
  const meshray = (...args) => run(project, 'node_modules/.bin/meshray', ...args);
  const countColors = (path) => {
    const { data } = PNG.sync.read(readFileSync(join(project, path)));
    return new Set(new Uint32Array(Uint8Array.from(data).buffer)).size;
  };

  beforeAll(() => install(project, source));

  test('brings no native add-on, install script or development tool', () => {
    const files = readdirSync(join(project, 'node_modules'), { recursive: true });
    expect(files.filter((file) => /\.node$|binding\.gyp$/.test(file))).toEqual([]);
    expect(files.filter((file) => file in manifest.devDependencies)).toEqual([]);
    expect(readFileSync(join(project, 'package-lock.json'), 'utf8')).not.toContain('hasInstallScript');
  });

  test('renders an example', () => {
    meshray('render', 'beveled-cube', '--size', '320x240', '--threads', '2');
    expect(countColors('output/beveled-cube.png')).toBeGreaterThan(1000);
  });

  test.each(['meshray play donut', 'meshray examples donut | meshray play -'])('%s runs on a terminal', (command) => {
    const play = `PATH=node_modules/.bin:$PATH; stty cols 80 rows 24; ${command} --duration 2`;
    const screen = run(project, 'script', '--quiet', '--return', '--command', play, '/dev/null');
    expect(screen.split('\x1b[?1049')).toEqual([
      expect.anything(),
      expect.stringMatching(/^h.*[#$@]/s),
      expect.stringMatching(/^l/),
    ]);
  });

  test('reads a Draco GLB', async () => {
    writeFileSync(join(project, 'sail.glb'), await makeDracoGlb());
    expect(JSON.parse(meshray('info', 'sail.glb', '--json'))).toMatchObject({ triangles: 1, area: expect.closeTo(6) });
    meshray('render', 'sail.glb', '--size', '80x60');
    expect(countColors('output/sail.png')).toBeGreaterThan(2);
  });

  test('reads a KTX2 texture', async () => {
    writeFileSync(join(project, 'a.ktx2'), await ktx2(picture(8, Array(32).fill([255, 0, 0]))));
    const objects = [{ shape: 'box', material: { texture: { image: 'a.ktx2' } } }];
    writeFileSync(join(project, 'a.json'), JSON.stringify({ objects }));
    expect(JSON.parse(meshray('info', 'a.json', '--json')).textures).toEqual([{ width: 8, height: 4 }]);
  });

  test('compiles and runs in a strict TypeScript project', () => {
    copyFileSync(new URL('consumer.ts', import.meta.url), join(project, 'consumer.ts'));
    const compilerOptions = { strict: true, skipLibCheck: false, module: 'nodenext', target: 'es2022', types: [] };
    writeFileSync(join(project, 'tsconfig.json'), JSON.stringify({ compilerOptions, files: ['consumer.ts'] }));
    run(project, tool('tsc'));
    const result = JSON.parse(run(project, 'node', 'consumer.js'));
    expect(result).toEqual({ distance: expect.closeTo(4, 4), threadsAgree: true, rows: 8 });
  });

  test('publishes a JSON Schema that tells good scenes from bad', async () => {
    const schema = JSON.parse(run(project, 'node', '-p', 'JSON.stringify(require("meshray/scene.schema.json"))'));
    const accepts = new Ajv({ strict: false }).compile(schema);
    const [example, typo] = [parse(meshray('examples', 'beveled-cube')), { objects: [{ shape: 'torus', raduis: 2 }] }];
    expect([accepts(example), accepts(typo)]).toEqual([true, false]);
  });
});
