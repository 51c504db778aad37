// Writers for the formats that meshray reads. A smooth mesh's normals go in the text PLY file only.
import { Document, NodeIO } from '@gltf-transform/core';
import { zipSync } from 'fflate';
import { faces, normalsByVertex, points } from './mesh-text.js';
import type { Mesh } from './meshray.js';

function plyHeader(mesh: Mesh, format: string, properties: string[]): string {
  return `ply
format ${format} 1.0
element vertex ${mesh.vertexCount}
${properties.map((name) => `property float ${name}`).join('\n')}
element face ${mesh.triangleCount}
property list uchar int vertex_indices
end_header
`;
}

export function textPly(mesh: Mesh): string {
  const normals = mesh.isSmooth ? points(normalsByVertex(mesh)) : undefined;
  const header = plyHeader(mesh, 'ascii', ['x', 'y', 'z', ...(normals ? ['nx', 'ny', 'nz'] : [])]);
  const vertices = points(mesh.vertices).map((point, index) => (normals ? `${point} ${normals[index]}` : point));
  return `${header}${vertices.join('\n')}\n3 ${faces(mesh).join('\n3 ')}\n`;
}

export function binaryPly(mesh: Mesh): Uint8Array {
  const records = Buffer.alloc(mesh.triangleCount * 13, 3);
  mesh.triangleIndices.forEach((index, corner) => {
    records.writeUInt32LE(index, Math.floor(corner / 3) * 13 + 1 + (corner % 3) * 4);
  });
  const header = Buffer.from(plyHeader(mesh, 'binary_little_endian', ['x', 'y', 'z']));
  return Buffer.concat([header, new Uint8Array(new Float32Array(mesh.vertices).buffer), records]);
}

/** A scanner's output: the vertices alone, each with a colour. */
export function pointPly({ vertices, vertexCount }: Mesh): Uint8Array {
  const properties = ['float x', 'float y', 'float z', 'uchar red', 'uchar green', 'uchar blue'];
  const header = `ply\nformat binary_little_endian 1.0\nelement vertex ${vertexCount}
${properties.map((property) => `property ${property}`).join('\n')}\nend_header\n`;
  const records = Buffer.alloc(vertexCount * 15);
  vertices.forEach((value, index) => {
    const [start, axis] = [Math.floor(index / 3) * 15, index % 3];
    records.writeFloatLE(value, start + 4 * axis);
    records[start + 12 + axis] = 128 + 100 * Math.sin(5 * value);
  });
  return Buffer.concat([Buffer.from(header), records]);
}

export const xyz = (mesh: Mesh): string => `${points(mesh.vertices).join('\n')}\n`;

export function obj(mesh: Mesh): string {
  return `v ${points(mesh.vertices).join('\nv ')}\nf ${faces(mesh, ' ', 1).join('\nf ')}\n`;
}

export function textStl(mesh: Mesh): string {
  const vertices = points(mesh.vertices);
  const facets = points(mesh.triangleNormals).map((normal, triangle) => {
    const corners = [0, 1, 2].map((corner) => `  vertex ${vertices[mesh.triangleIndices[3 * triangle + corner]]}\n`);
    return `facet normal ${normal}\n outer loop\n${corners.join('')} endloop\nendfacet\n`;
  });
  return `solid mesh\n${facets.join('')}endsolid mesh\n`;
}

export function binaryStl({ vertices, triangleIndices, triangleNormals, triangleCount }: Mesh): Uint8Array {
  const bytes = Buffer.alloc(84 + triangleCount * 50);
  bytes.writeUInt32LE(triangleCount, 80);
  triangleIndices.forEach((vertex, corner) => {
    const record = 84 + Math.floor(corner / 3) * 50;
    bytes.writeFloatLE(triangleNormals[corner], record + (corner % 3) * 4);
    for (let axis = 0; axis < 3; axis++) {
      bytes.writeFloatLE(vertices[3 * vertex + axis], record + 12 + (corner % 3) * 12 + axis * 4);
    }
  });
  return bytes;
}

export function glb(mesh: Mesh): Promise<Uint8Array> {
  const document = new Document();
  const buffer = document.createBuffer();
  const accessor = () => document.createAccessor().setBuffer(buffer);
  const primitive = document
    .createPrimitive()
    .setAttribute('POSITION', accessor().setType('VEC3').setArray(new Float32Array(mesh.vertices)))
    .setIndices(accessor().setArray(new Uint32Array(mesh.triangleIndices)));
  const node = document.createNode().setMesh(document.createMesh().addPrimitive(primitive));
  document.getRoot().setDefaultScene(document.createScene().addChild(node));
  return new NodeIO().writeBinary(document);
}

export const zip = (files: Record<string, string | Uint8Array>): Uint8Array =>
  zipSync(Object.fromEntries(Object.entries(files).map(([path, content]) => [path, Buffer.from(content)])));

/** With `isPainted`, every tenth triangle is split in four, in two filaments, as a slicer would write it. */
export function threeMf(mesh: Mesh, { isPainted = false } = {}): Uint8Array {
  const schemas = 'http://schemas.microsoft.com/3dmanufacturing';
  const row = (tag: string, keys: string[], values: string, more = ''): string =>
    `<${tag} ${values
      .split(' ')
      .map((value, i) => `${keys[i]}="${value}"`)
      .join(' ')}${more}/>\n`;
  const vertices = points(mesh.vertices).map((point) => row('vertex', ['x', 'y', 'z'], point));
  const triangles = faces(mesh).map((face, index) =>
    row('triangle', ['v1', 'v2', 'v3'], face, isPainted && index % 10 === 0 ? ' paint_color="80803"' : ''),
  );
  return zip({
    '_rels/.rels': `<Relationships><Relationship Id="r" Target="/3D/3dmodel.model" Type="${schemas}/2013/01/3dmodel"/></Relationships>`,
    '3D/3dmodel.model': `<model unit="millimeter" xmlns="${schemas}/core/2015/02"><resources><object id="1" type="model"><mesh>
<vertices>\n${vertices.join('')}</vertices><triangles>\n${triangles.join('')}</triangles>
</mesh></object></resources><build><item objectid="1"/></build></model>`,
    ...(isPainted && { 'Metadata/project_settings.config': '{ "filament_colour": ["#FFFFFF", "#FF0000"] }' }),
  });
}
