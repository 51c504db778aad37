import { gzipSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { limits, listModels, readModel } from '../../src/node/index.js';
import { meshObject, modelXml, package3mf, zip } from './3mf-files.js';
import { measure } from './measure.js';
import { binaryStl, letterU, materialOf, obj, png, read, tetrahedron } from './samples.js';

const stl = binaryStl(tetrahedron);
const withLibrary = (path) => `mtllib ${path}\nusemtl m\n${obj(tetrahedron)}`;
const trianglesIn = async (loading) => measure(await loading).triangles;

/** Changes a field of the first entry in the central directory. */
function patched(archive, offset, value, size = 4) {
  const copy = Buffer.from(archive);
  copy.writeUIntLE(value, copy.indexOf('PK\x01\x02', 0, 'latin1') + offset, size);
  return copy;
}

describe('gzip', () => {
  test('holds any format, under any name', async () => {
    for (const name of ['a.stl.gz', 'a.gz', 'a', 'a.stl']) expect((await read(name, gzipSync(stl))).up).toBe('z');
    expect(await trianglesIn(read('a.gz', gzipSync(package3mf(modelXml(meshObject(1))))))).toBe(4);
  });

  test('may have several members', async () => {
    expect(
      await trianglesIn(read('a.stl.gz', Buffer.concat([gzipSync(stl.subarray(0, 200)), gzipSync(stl.subarray(200))]))),
    ).toBe(4);
  });

  test('finds side files beside it, by the name inside', async () => {
    const scene = await read('a.obj.gz', gzipSync(withLibrary('renamed.mtl')), { 'a.mtl': 'newmtl m\nKd 1 0 0' });
    expect(materialOf(scene).color).toEqual([1, 0, 0]);
  });

  test('that is cut short or altered is refused', async () => {
    const whole = gzipSync(stl, { level: 0 });
    for (const bytes of [whole.subarray(0, 150), Buffer.from(whole).fill(7, 150, 151)]) {
      await expect(read('a.stl.gz', bytes)).rejects.toThrow('a.stl.gz: the compressed data is damaged or cut short');
    }
  });

  test('is refused past the limit, whatever size it states', { timeout: 120_000 }, async () => {
    const member = gzipSync(Buffer.alloc(2 ** 24));
    const bomb = Buffer.concat(Array(limits.inflatedBytes / 2 ** 24 + 1).fill(member));
    await expect(read('a.gz', bomb)).rejects.toThrow(/too many bytes inflated from a\.gz so far.*1,073,741,824/);
    bomb.writeUInt32LE(limits.inflatedBytes + 1, bomb.length - 4);
    await expect(read('a.gz', bomb)).rejects.toThrow('too many bytes inflated from a.gz: 1,073,741,825');
  });
});

describe('ZIP', () => {
  test.each([0, 6])('at level %i gives its one model, with side files from anywhere inside', async (level) => {
    const files = {
      'kit/source/a.obj': `# ${'long '.repeat(30_000)}\n${withLibrary('..\\A.MTL')}`,
      'kit/a.mtl': 'newmtl m\nmap_Kd C:\\Users\\me\\wood.png',
      'kit/textures/wood.png': png(1, [[1, 2, 3]]),
      '__MACOSX/kit/source/._a.obj': 'x',
    };
    const scene = await read('kit.zip', zip(files, { level }));
    expect([...materialOf(scene).texture.image.data]).toEqual([1, 2, 3, 255]);
    expect(scene.warnings).toEqual([]);
  });

  test('lets no path out', async () => {
    const outside = { 'a.mtl': 'newmtl m', '../a.mtl': 'newmtl m' };
    const scene = await read('kit.zip', zip({ 'a.obj': withLibrary('../a.mtl') }), outside);
    expect(scene.warnings).toEqual([expect.stringContaining('"../a.mtl": it is outside kit.zip')]);
    expect(listModels(zip({ '../../a.stl': stl, '/b.stl': stl, 'C:\\c\\..\\d.stl': stl }))).toEqual([
      'a.stl',
      'b.stl',
      'd.stl',
    ]);
  });

  test('with several models lists them, and reads the entry that is named', async () => {
    const stored = package3mf(modelXml(meshObject(1)));
    const kit = zip(
      { 'u.obj': obj(letterU), 'U.obj': obj(tetrahedron), 'b/c.3mf': stored, 'd.stl.gz': gzipSync(stl) },
      { level: 0 },
    );
    expect(listModels(kit)).toEqual(['U.obj', 'b/c.3mf', 'd.stl.gz', 'u.obj']);
    const counts = await Promise.all(listModels(kit).map((entry) => trianglesIn(readModel(kit, { entry }))));
    expect(counts).toEqual([4, 4, 4, letterU.faces[0].length - 2]);
    await expect(readModel(kit)).rejects.toThrow(/holds 4 models.*--entry.*"b\/c.3mf"/);
    await expect(readModel(kit, { entry: 'b/c.3m' })).rejects.toThrow('Did you mean "b/c.3mf"?');
    await expect(readModel(stl, { entry: 'a' })).rejects.toThrow('not a ZIP archive');
  });

  test('reads names in UTF-8 and in code page 437', () => {
    const older = Buffer.from(zip({ 'tXr.stl': stl }).toString('latin1').replaceAll('tXr', 't\x81r'), 'latin1');
    expect([zip({ '船.stl': stl }), older].flatMap(listModels)).toEqual(['船.stl', 'tür.stl']);
  });

  test('reads ZIP64 fields', async () => {
    // fflate won't write the field, so it is written under another id.
    const wide = Buffer.alloc(8);
    wide.writeUInt32LE(stl.length);
    const archive = patched(patched(zip({ 'a.stl': stl }, { extra: { 999: wide } }), 24, 0xffffffff), 51, 1, 2);
    expect(await trianglesIn(read('a.zip', archive))).toBe(4);
  });

  const sound = zip({ 'a.stl': stl });
  test.each([
    [sound.subarray(0, sound.length - 30), 'a.zip: its ZIP directory is missing'],
    [patched(sound, 16, 1), 'a.zip/a.stl: the compressed data is damaged'],
    [patched(zip({ 'a.stl': stl }, { level: 0 }), 16, 1), 'a.zip/a.stl: the compressed data is damaged'],
    [patched(sound, 24, 100), 'a.zip/a.stl: the compressed data is damaged'],
    [patched(sound, 24, 2e9), 'too many bytes inflated from a.zip: 2,000,000,000, and the limit is 1,073,741,824'],
    [patched(sound, 8, 1, 2), 'a.zip/a.stl: it is encrypted'],
    [patched(sound, 10, 14, 2), 'a.zip/a.stl: it is compressed with LZMA'],
    [zip({ 'a.txt': 'a', 'b.blend': 'b' }), 'a.zip: this archive holds no model, only "a.txt", "b.blend"'],
    [zip({ 'a.obj': 'v 0 0 0\nf 1 2 3' }), 'a.zip/a.obj:2:'],
  ])('that cannot be read gets a clear message: %#', async (bytes, message) => {
    await expect(read('a.zip', bytes)).rejects.toThrow(message);
  });
});
