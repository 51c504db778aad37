// Bundles an app that uses the installed package, with no settings for meshray's sake, and runs it with no node_modules.
import { spawnSync } from 'node:child_process';
import { copyFileSync, cpSync, mkdirSync, mkdtempSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { Document, NodeIO } from '@gltf-transform/core';
import { EXTMeshoptCompression, KHRDracoMeshCompression } from '@gltf-transform/extensions';
import { nodeFileTrace } from '@vercel/nft';
import draco from 'draco3dgltf';
import * as esbuild from 'esbuild';
import { MeshoptEncoder } from 'meshoptimizer';
import { PNG } from 'pngjs';
import { beforeAll, describe, expect, test } from 'vitest';
import webpack from 'webpack';
import { stepCylinders } from '../formats/cad-files.js';
import { encode, ktx2, picture } from '../formats/samples.js';
import { install, usePackedPackage } from './support.js';

const { scratch, tarball } = usePackedPackage();
const inputs = join(scratch, 'inputs');

/** A white triangle with a texture. Readers go by an image's bytes, not by its stated type. */
async function texturedGlb(compression, image) {
  const document = new Document();
  const buffer = document.createBuffer();
  const accessor = (type, array) => document.createAccessor().setType(type).setArray(array).setBuffer(buffer);
  const texture = document.createTexture().setImage(image).setMimeType('image/png');
  const primitive = document
    .createPrimitive()
    .setAttribute('POSITION', accessor('VEC3', Float32Array.of(0, 0, 0, 4, 0, 0, 0, 3, 0)))
    .setAttribute('TEXCOORD_0', accessor('VEC2', Float32Array.of(0, 0, 1, 0, 0, 1)))
    .setIndices(accessor('SCALAR', Uint16Array.of(0, 1, 2)))
    .setMaterial(document.createMaterial().setMetallicFactor(0).setBaseColorTexture(texture));
  document.createScene().addChild(document.createNode().setMesh(document.createMesh().addPrimitive(primitive)));
  document.createExtension(compression).setRequired(true);
  await MeshoptEncoder.ready;
  return new NodeIO()
    .registerExtensions([compression])
    .registerDependencies({ 'draco3d.encoder': await draco.createEncoderModule(), 'meshopt.encoder': MeshoptEncoder })
    .writeBinary(document);
}

const red = picture(8, Array(64).fill([255, 0, 0]));
const models = {
  'draco-png.glb': async () => texturedGlb(KHRDracoMeshCompression, PNG.sync.write(red)),
  'draco-jpeg.glb': async () => texturedGlb(KHRDracoMeshCompression, await encode('jpeg', red)),
  'meshopt-webp.glb': async () => texturedGlb(EXTMeshoptCompression, await encode('webp', red)),
  'meshopt-ktx2.glb': async () => texturedGlb(EXTMeshoptCompression, await ktx2(red)),
};

beforeAll(async () => {
  mkdirSync(inputs);
  for (const [name, make] of Object.entries(models)) writeFileSync(join(inputs, name), await make());
  writeFileSync(join(inputs, 'pin.step'), stepCylinders());
});

/** Runs the app, which must say nothing on standard error. */
function runApp(script) {
  const outputs = mkdtempSync(join(scratch, 'pictures-'));
  const { stdout, stderr } = spawnSync(process.execPath, [script, inputs, outputs], { cwd: outputs, encoding: 'utf8' });
  expect(stderr).toBe('');
  return { errors: JSON.parse(stdout), read: (name) => readFileSync(join(outputs, `${name}.png`)) };
}

function countRedPixels(file) {
  const { data } = PNG.sync.read(file);
  return data.filter((value, at) => at % 4 === 0 && value > 2 * Math.max(data[at + 1], data[at + 2], 50)).length;
}

const withEsbuild = (format, name) => async (project, folder) => {
  const outfile = join(folder, name);
  const options = { entryPoints: [join(project, 'app.js')], bundle: true, platform: 'node', format, outfile } as const;
  expect((await esbuild.build(options)).warnings).toEqual([]);
  return outfile;
};

/** Each writes the app into `folder`, and gives the script to run. */
const bundlers = {
  'esbuild, as an ES module': withEsbuild('esm', 'app.mjs'),
  'esbuild, as CommonJS': withEsbuild('cjs', 'app.cjs'),
  async webpack(project, path) {
    const output = { path, module: false };
    const stats = await promisify(webpack)({
      context: project,
      entry: './app.js',
      target: 'node',
      mode: 'production',
      output,
    });
    expect(stats.toString('errors-warnings')).toBe('webpack compiled successfully');
    return join(path, 'main.js');
  },
  async '@vercel/nft'(project, folder) {
    const { fileList, warnings } = await nodeFileTrace([join(project, 'app.js')], { base: project });
    expect([...warnings]).toEqual([]);
    for (const file of fileList) cpSync(join(project, file), join(folder, file));
    return join(folder, 'app.js');
  },
};

describe.each([
  ['with the STEP reader', [], []],
  ['without it', ['--omit=optional'], ['pin.step']],
])('installed %s', (name, flags, refused) => {
  const project = join(scratch, name);
  let unbundled: ReturnType<typeof runApp>;

  beforeAll(() => {
    install(project, tarball, ...flags);
    copyFileSync(new URL('app.js', import.meta.url), join(project, 'app.js'));
    unbundled = runApp(join(project, 'app.js'));
  });

  test('the app draws its textures unbundled', () => {
    expect(Object.keys(unbundled.errors)).toEqual(refused);
    for (const model of Object.keys(models)) expect(countRedPixels(unbundled.read(model))).toBeGreaterThan(1000);
  });

  test.each(Object.keys(bundlers))('it draws the same through %s', async (bundler) => {
    const folder = mkdtempSync(join(scratch, 'bundle-'));
    const script = await bundlers[bundler](project, folder);
    const { errors, read } = runApp(script);
    expect(errors).toEqual({ 'pin.step': expect.stringContaining('Add it with "npm install occt-import-js"') });
    for (const name of [...Object.keys(models), 'text'])
      expect(read(name).equals(unbundled.read(name)), name).toBe(true);
    if (refused.length > 0) return;

    // The reader is found once it is installed beside the bundle.
    const reader = 'node_modules/occt-import-js';
    cpSync(join(project, reader), join(folder, reader), { recursive: true });
    expect(runApp(script).read('pin.step').equals(unbundled.read('pin.step'))).toBe(true);
  });
});
