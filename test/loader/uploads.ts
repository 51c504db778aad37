import { gzipSync } from 'node:zlib';
import { EXTMeshoptCompression, KHRDracoMeshCompression } from '@gltf-transform/extensions';
import { meshObject, modelXml, package3mf, zip } from '../formats/3mf-files.js';
import { hinge } from '../formats/animated.js';
import { igesSquares, stepCylinders } from '../formats/cad-files.js';
import {
  binaryPly,
  binaryStl,
  dataUri,
  encode,
  gltf,
  ktx2,
  obj,
  picture,
  png,
  tetrahedron,
  textPly,
  textStl,
} from '../formats/samples.js';
import { writeGlb } from '../formats/write-glb.js';

const texels = Array.from({ length: 64 }, (_, i) => [4 * i, 255 - 4 * i, (i % 8) * 32]);
const json = (value) => Buffer.from(JSON.stringify(value));

export function texturedGltf(image, coords = [0, 0, 1, 0, 0, 1, 1, 1]) {
  const file = gltf();
  file.primitive.attributes.TEXCOORD_0 = file.add(new Float32Array(coords), 2);
  file.primitive.material = 0;
  const materials = [
    { doubleSided: true, pbrMetallicRoughness: { metallicFactor: 0, baseColorTexture: { index: 0 } } },
  ];
  return json({ ...file.json, materials, textures: [{ source: 0 }], images: [{ uri: dataUri(image) }] });
}

/** `count` copies of a tetrahedron on each of `nodes` nodes, by EXT_mesh_gpu_instancing. */
export function instancedGltf(count, nodes = 1) {
  const file = gltf();
  const places = Float32Array.from({ length: 3 * count }, (_, at) => (at % 3 === 0 ? at : 0));
  const extensions = { EXT_mesh_gpu_instancing: { attributes: { TRANSLATION: file.add(places, 3) } } };
  file.json.nodes = Array.from({ length: nodes }, (_, row) => ({ mesh: 0, translation: [0, 3 * row, 0], extensions }));
  file.json.scenes[0].nodes = file.json.nodes.map((_, node) => node);
  return json(file.json);
}

/** A small file for each reader and decoder, by name. */
export const uploads = {
  'text.stl': () => Buffer.from(textStl(tetrahedron)),
  'binary.stl': () => binaryStl(tetrahedron),
  'text.ply': () => Buffer.from(textPly(tetrahedron)),
  'binary.ply': () => binaryPly(tetrahedron),
  'plain.obj': () => Buffer.from(obj(tetrahedron)),
  'packed.obj.gz': () => gzipSync(obj(tetrahedron)),
  'textured.zip': () =>
    zip({
      'a.obj': `mtllib a.mtl\nusemtl m\n${obj(tetrahedron)}`,
      'a.mtl': 'newmtl m\nmap_Kd t.png',
      't.png': png(8, texels),
    }),
  'cloud.xyz': () => Buffer.from(texels.map((_, i) => `${i % 8} ${i >> 3} ${i % 3}\n`).join('')),
  'part.3mf': () => package3mf(modelXml(meshObject(1))),
  'rack.step': () => Buffer.from(stepCylinders({ count: 2 })),
  'tiles.iges': () => Buffer.from(igesSquares({ count: 2 })),
  'draco.glb': () => writeGlb(KHRDracoMeshCompression),
  'meshopt.glb': () => writeGlb(EXTMeshoptCompression),
  'skinned.gltf': () => json(hinge().json),
  'instanced.gltf': () => instancedGltf(300, 4),
  'png.gltf': () => texturedGltf(png(8, texels)),
  'jpeg.gltf': async () => texturedGltf(await encode('jpeg', picture(8, texels))),
  'webp.gltf': async () => texturedGltf(await encode('webp', picture(8, texels))),
  'ktx2.gltf': async () => texturedGltf(await ktx2(picture(8, texels))),
};
