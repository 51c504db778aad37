import { faces, normalsByVertex, points } from '../support/mesh-text.js';
import { axesOf } from '../support/view.js';
import { workFile } from '../support/work.js';
import { BOUNCES, type Setup } from './setups.js';
import type { Tracer } from './tracer.js';

/** Tachyon's space is left-handed, so z changes sign, which also reverses the winding: hence "normalfixup". */
const mirrored = (values: ArrayLike<number>): string[] =>
  points(Float64Array.from(values, (value, at) => (at % 3 === 2 ? -value : value)));

/** A vertex array is Tachyon's one indexed form, and it needs normals. The flat things have few triangles. */
function triangles({ mesh, color, reflectivity }: Setup['things'][number], ambient: number): string {
  const matte = 1 - reflectivity;
  const shares = `Ambient ${ambient * matte} Diffuse ${matte} Specular ${reflectivity}`;
  const texture = `Texture ${shares} Opacity 1 Color ${color.join(' ')} TexFunc 0`;
  const vertices = mirrored(mesh.vertices);
  if (!mesh.isSmooth) {
    const corners = Array.from(mesh.triangleIndices, (vertex, corner) => `V${corner % 3} ${vertices[vertex]}`);
    return corners.map((corner, at) => [`Tri ${corner}`, corner, `${corner} ${texture}`][at % 3]).join('\n');
  }
  return `VertexArray NumVerts ${mesh.vertexCount}
Coords
${vertices.join('\n')}
Normals
${mirrored(normalsByVertex(mesh)).join('\n')}
${texture}
TriMesh ${mesh.triangleCount}
${faces(mesh).join('\n')}
End_VertexArray`;
}

export const tachyon: Tracer = ({ view, ambient, lights, things }, stem) => {
  const { forward, up, halfHeight } = axesOf(view);
  const lamps = lights.map(
    ({ position, intensity }) =>
      `Light Center ${mirrored(position)} Rad 0 Attenuation Constant 0 Linear 0 Quadratic ${1 / intensity} Color 1 1 1`,
  );
  const file = workFile(
    `${stem}.dat`,
    `Begin_Scene
Resolution 1920 1080
Camera
  Zoom ${1 / (2 * halfHeight)} AspectRatio 1 Antialiasing 0 RayDepth ${BOUNCES + 1}
  Center ${mirrored(view.position)} ViewDir ${mirrored(forward)} UpDir ${mirrored(up)}
End_Camera
${[...lamps, ...things.map((thing) => triangles(thing, ambient))].join('\n')}
End_Scene
`,
  );
  // "aasamples" counts the rays after a pixel's first.
  return ({ width, height, isAntialiased, threads, output }) => [
    ...['tachyon', file, '-format', 'PNG', '-o', output, '-res', String(width), String(height), '-shade_nullphong'],
    ...['-numthreads', String(threads), '-aasamples', isAntialiased ? '3' : '0', '-normalfixup', 'flip'],
  ];
};
