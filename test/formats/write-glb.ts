import { Document, NodeIO, VertexLayout } from '@gltf-transform/core';
import { EXTMeshoptCompression, KHRDracoMeshCompression } from '@gltf-transform/extensions';
import draco from 'draco3dgltf';
import { MeshoptEncoder } from 'meshoptimizer';
import { tetrahedron } from './samples.js';

/** A shape as another program writes it. */
export async function writeGlb(extension, layout = VertexLayout.SEPARATE, { vertices, faces } = tetrahedron) {
  const document = new Document();
  const buffer = document.createBuffer();
  const accessor = (type, array) => document.createAccessor().setType(type).setArray(array).setBuffer(buffer);
  const primitive = document
    .createPrimitive()
    .setAttribute('POSITION', accessor('VEC3', new Float32Array(vertices.flat())))
    .setAttribute('COLOR_0', accessor('VEC4', new Uint8Array(4 * vertices.length).fill(51)).setNormalized(true))
    .setIndices(accessor('SCALAR', new Uint16Array(faces.flat())));
  document.createScene().addChild(document.createNode().setMesh(document.createMesh().addPrimitive(primitive)));
  if (extension) document.createExtension(extension).setRequired(true);
  await MeshoptEncoder.ready;
  return new NodeIO()
    .setVertexLayout(layout)
    .registerExtensions([EXTMeshoptCompression, KHRDracoMeshCompression])
    .registerDependencies({ 'draco3d.encoder': await draco.createEncoderModule(), 'meshopt.encoder': MeshoptEncoder })
    .writeBinary(document);
}
