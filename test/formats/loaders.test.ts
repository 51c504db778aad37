// What FBX, COLLADA and USD have in common.
import { gzipSync } from 'node:zlib';
import { afterEach, expect, test, vi } from 'vitest';
import { workspace } from '../cli/run.js';
import { zip } from './3mf-files.js';
import { binaryFbx, collada, fbxRecords, textFbx, usda, usdMesh } from './loader-files.js';
import { measure } from './measure.js';
import { png, read, tetrahedron } from './samples.js';

/** A model of each kind, with a texture at `path`. */
function modelsWith(path) {
  const objects = [
    ['Material', [3, 'Material::m', ''], []],
    ['Texture', [4, 'Texture::', ''], [['FileName', [path]]]],
  ];
  const records = fbxRecords(tetrahedron, {
    objects,
    links: [
      [3, 2],
      [4, 3, 'DiffuseColor'],
    ],
  });
  const libraries = `<library_images><image id="i"><init_from>${path}</init_from></image></library_images>
<library_effects><effect id="e"><profile_COMMON><technique><phong><diffuse><texture texture="i"/></diffuse></phong>
</technique></profile_COMMON></effect></library_effects>
<library_materials><material id="m"><instance_effect url="#e"/></material></library_materials>`;
  const nodes = `<node><instance_geometry url="#shape"><bind_material><instance_material symbol="skin" target="#m"/>
</bind_material></instance_geometry></node>`;
  const material = `rel material:binding = </part/m>\ndef Material "m" {
def Shader "s" { token info:id = "UsdPreviewSurface"\ncolor3f inputs:diffuseColor.connect = </part/m/t.outputs:rgb> }
def Shader "t" { token info:id = "UsdUVTexture"\nasset inputs:file = @${path}@ } }`;
  return {
    'text.fbx': textFbx(records),
    'binary.fbx': binaryFbx(records),
    'a.dae': collada(tetrahedron, { libraries, nodes }),
    'a.usda': usda(usdMesh(tetrahedron, material)),
  };
}

const models = Object.entries(modelsWith('t.png'));
const texture = { 't.png': png(1, [[1, 2, 3]]) };
const summary = (scene) => [measure(scene).triangles, scene.warnings];
afterEach(() => vi.restoreAllMocks());

test.each(models)('%s loads without logging, fetching or changing a global', async (name, content) => {
  const spies = [
    ...['debug', 'log', 'warn', 'error'].map((key) => vi.spyOn(console, key)),
    vi.spyOn(globalThis, 'fetch'),
  ];
  const globals = Object.getOwnPropertyNames(globalThis);
  expect(summary(await read(name, content, texture))).toEqual([4, []]);
  expect([spies.flatMap(({ mock }) => mock.calls), Object.getOwnPropertyNames(globalThis)]).toEqual([[], globals]);
});

test.each(models)('%s is known by its content, and in archives', async (name, content) => {
  expect(summary(await read('download', content, texture))).toEqual([4, []]);
  expect(summary(await read('download', gzipSync(content), texture))).toEqual([4, []]);
  expect(summary(await read('a.zip', zip({ [`in/${name}`]: content, 'in/t.png': texture['t.png'] })))).toEqual([4, []]);
  const { stdout } = await workspace({}).start(['info', '-', '--json'], { stdin: content }).done;
  expect(JSON.parse(stdout).triangles).toBe(4);
});

test.each(models.filter(([, content]) => typeof content === 'string'))(
  '%s loads however it is saved',
  async (_, text) => {
    const forms = [
      `\ufeff${text}`,
      text.replaceAll('\n', '\r\n'),
      text.replaceAll('\n', '\r'),
      `\n${text.replaceAll('\t', '  ').replaceAll('\n', ' \n\n').trimEnd()}`,
      Buffer.from(`\ufeff${text}`, 'utf16le'),
      Buffer.from(`\ufeff${text}`, 'utf16le').swap16(),
    ];
    for (const form of forms) expect(summary(await read('download', form, texture))).toEqual([4, []]);
  },
);

test.each(models)('%s says so if it is cut short', async (name, content) => {
  for (const share of [0.35, 0.5, 0.7]) {
    await expect(read(name, content.slice(0, share * content.length), texture)).rejects.toThrow(
      /^\w+\.\w+(:\d+)?: .*cut short/,
    );
  }
});

test("a texture outside the model's folder is not read", async () => {
  const outside = Object.entries(modelsWith('../t.png'));
  const here = workspace({
    ...texture,
    ...Object.fromEntries(outside.map(([name, content]) => [`in/${name}`, content])),
  });
  for (const [name] of outside) {
    const { stdout, stderr } = await here.run('info', `in/${name}`, '--json');
    expect([JSON.parse(stdout).textures, stdout + stderr]).toEqual([[], expect.stringContaining('it is outside')]);
  }
});
