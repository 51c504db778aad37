import { gzipSync } from 'node:zlib';
import { EXTMeshoptCompression, KHRDracoMeshCompression } from '@gltf-transform/extensions';
import { bambuProject, package3mf, zip } from '../formats/3mf-files.js';
import { stepCylinders } from '../formats/cad-files.js';
import { crate, modelsWith, usda, usdMesh } from '../formats/loader-files.js';
import { binaryStl, encode, gltf, ktx2, picture, png, tetrahedron } from '../formats/samples.js';
import { writeGlb } from '../formats/write-glb.js';

const pixels = Array.from({ length: 64 }, (_, index) => [index * 4, 255 - index * 4, (index % 8) * 32]);

/** Models and a scene that between them need every decoder, by name. */
export async function sampleFiles() {
  const { json } = gltf();
  const buffers = json.buffers.map((buffer, index) => {
    const bytes = Buffer.from(buffer.uri.split(',')[1], 'base64');
    buffer.uri = `pi%C3%A8ce%20${index}.bin`;
    return [`pièce ${index}.bin`, bytes];
  });
  const card = (image, x) => ({
    shape: 'box',
    material: { texture: { image } },
    transform: [{ translate: [x, 0, 0] }],
  });
  return {
    'draco.glb': await writeGlb(KHRDracoMeshCompression),
    'meshopt.glb': await writeGlb(EXTMeshoptCompression),
    'split.gltf': JSON.stringify(json),
    ...Object.fromEntries(buffers),
    'card.obj': 'mtllib card.mtl\nusemtl a\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nvt 1 0\nvt 0 1\nf 1/1 2/2 3/3\n',
    'card.mtl': 'newmtl a\nKd 1 1 1\nmap_Kd a.jpg\n',
    'a.jpg': await encode('jpeg', picture(8, pixels)),
    'a.webp': await encode('webp', picture(8, pixels)),
    'a.ktx2': await ktx2(picture(8, pixels), { isUASTC: true, needSupercompression: true }),
    'b.ktx2': await ktx2(picture(8, pixels)),
    'parts.3mf': package3mf(undefined, { ...bambuProject, 'Metadata/model_settings.config': '<config/>' }),
    'part.stl.gz': gzipSync(binaryStl(tetrahedron)),
    'stored.zip': zip({ 'part.stl': binaryStl(tetrahedron) }, { level: 0 }),
    ...modelsWith(tetrahedron, 'a.png'),
    'crate.usdz': zip({ 'a.usdc': crate, 'other.usda': usda(usdMesh(tetrahedron)) }, { level: 0 }),
    'rack.step': stepCylinders({ count: 2 }),
    'a.png': png(8, pixels),
    'sky.hdr': Buffer.from('#?RADIANCE\n\n-Y 1 +X 2\n\x80\x40\x20\x81\x20\x40\x80\x81', 'latin1'),
    'cards.json': JSON.stringify({
      lights: [{ type: 'environment', image: 'sky.hdr' }],
      objects: [card('a.png', -3), card('a.webp', 3), card('a.ktx2', 6), card('b.ktx2', 9), { model: 'card.obj' }],
    }),
  };
}
