import { createRequire } from 'node:module';
import { describe, expect, test } from 'vitest';
import { tangentsOf } from '../../src/mesh/tangents.js';
import { banana, beveledCube, cylinder, Mesh, parametricSurface, sphere, torus } from '../../src/node/index.js';
import { perCorner } from '../formats/samples.js';

const { generateTangents } = createRequire(import.meta.url)('mikktspace');
const near = (values) => values.map((value) => expect.closeTo(value, 5));

function cornerTangents(mesh, sets = mesh.parts.map(() => 0)) {
  const { vectors, indices } = tangentsOf(mesh, sets);
  return perCorner(vectors, indices, 4);
}

/** The same triangles with a vertex for each corner, as the reference takes them. */
function unwelded(mesh) {
  const normals = mesh.isSmooth
    ? perCorner(mesh.vertexNormals, mesh.normalIndices, 3)
    : Array.from(mesh.triangleIndices, (_, i) => perCorner(mesh.triangleNormals, [Math.floor(i / 3)], 3)[0]);
  return {
    vertices: Float32Array.from(perCorner(mesh.vertices, mesh.triangleIndices, 3).flat()),
    normals: Float32Array.from(normals.flat()),
    textureCoords: Float32Array.from(perCorner(mesh.textureCoords, mesh.textureIndices, 2).flat()),
    triangles: mesh.triangleIndices.map((_, corner) => corner),
  };
}

/** Uneven hills, with their texture coordinates mapped by `warp`. */
function hills(warp) {
  const height = (u, v) => Math.sin(7 * u) * Math.cos(5 * v * u) * 0.2;
  const mesh = parametricSurface((u, v) => [u * u + u, height(u, v), -v], { uSegments: 12, vSegments: 9 });
  const coords = mesh.textureCoords;
  for (let at = 0; at < coords.length; at += 2) coords.set(warp(coords[at], coords[at + 1]), at);
  return mesh;
}

const swirl = (u, v) => [u + 0.4 * v * v, v + 0.3 * Math.sin(3 * u)];

test.each([
  ['a torus', torus({ segments: 9, sides: 7 })],
  ['a flat-shaded torus', torus({ segments: 9, sides: 7, smooth: false })],
  ['a sphere', sphere({ segments: 10 })],
  ['a cylinder', cylinder({ segments: 7, topRadius: 0.4 })],
  ['a ridged banana', banana({ ridges: 5, segments: 12, sides: 15 })],
  ['a bevelled cube', beveledCube()],
  ['warped coordinates', hills(swirl)],
  ['mirrored islands', hills((u, v) => swirl(Math.abs(u - 0.5), v))],
  ['a mirrored mesh', hills(swirl).scale([-1, 2, 1])],
  ['corners that are equal but not shared', new Mesh(unwelded(hills(swirl)))],
])('%s gets the tangents of the mikktspace package', (_, mesh) => {
  const { vertices, normals, textureCoords } = unwelded(mesh);
  const reference = generateTangents(vertices, normals, textureCoords);
  for (const [corner, [x, y, z, sign]] of cornerTangents(mesh).entries()) {
    const expected = reference.subarray(4 * corner, 4 * corner + 4);
    expect(Math.hypot(x - expected[0], y - expected[1], z - expected[2])).toBeLessThan(1e-3);
    // glTF's v runs down the image, which turns the sign over.
    expect(sign).toBe(-expected[3]);
  }
});

test('a dense mesh, which is not welded again, has tangents along u', () => {
  const surface = (u, v) => [Math.sin(u), v, Math.cos(u)];
  const { vertices, triangleIndices } = parametricSurface(surface, { uSegments: 400, vSegments: 300 });
  const count = vertices.length / 3;
  const normals = vertices.map((value, at) => (at % 3 === 1 ? 0 : value));
  const textureCoords = new Float32Array(2 * count).map((_, at) => vertices[3 * (at >> 1) + (at % 2)]);
  const mesh = new Mesh({ vertices, triangles: triangleIndices, normals, textureCoords });
  const { vectors, indices } = tangentsOf(mesh, [0]);
  // Round a cylinder, the tangent at (x, y, z) is (z, 0, −x).
  const errorAt = (vertex, corner) =>
    Math.hypot(
      vectors[4 * indices[corner]] - vertices[3 * vertex + 2],
      vectors[4 * indices[corner] + 2] + vertices[3 * vertex],
    );
  expect(triangleIndices.every((vertex, corner) => errorAt(vertex, corner) < 1e-4)).toBe(true);
});

/** Two triangles that face +z. The first coordinates have u along x, and the second along y. */
const pair = (more = {}) =>
  new Mesh({
    vertices: [0, 0, 0, 1, 0, 0, 0, 1, 0, 2, 0, 0, 3, 0, 0, 2, 1, 0],
    triangles: [0, 1, 2, 3, 4, 5],
    normals: Array(6).fill([0, 0, 1]),
    textureCoords: [0, 1, 1, 1, 0, 0, 0, 1, 1, 1, 0, 0],
    secondTextureCoords: [0, 0, 0, 1, 1, 0, 0, 0, 0, 1, 1, 0],
    parts: [0, 1].map((start) => ({ name: `${start}`, start, count: 1 })),
    ...more,
  });
const [alongX, alongY, slanted] = [
  [1, 0, 0, 1],
  [0, 1, 0, 1],
  [0.6, 0.8, 0, -1],
];
const eachPart = (...tangents) => tangents.flatMap((tangent) => Array(3).fill(near(tangent)));

test('each part follows its own set of coordinates', () => {
  expect(cornerTangents(pair(), [1, 0])).toEqual(eachPart(alongY, alongX));
  expect(cornerTangents(pair(), [undefined, 1]).slice(3)).toEqual(eachPart(alongY));
  expect(cornerTangents(pair({ secondTextureCoords: undefined }), [1, 1])).toEqual(eachPart(alongX, alongX));
});

test('coordinates with no area give zeros, and none give nothing', () => {
  expect(cornerTangents(pair({ textureCoords: Array(12).fill(0.5) }))).toEqual(Array(6).fill([0, 0, 0, 0]));
  expect(tangentsOf(pair({ textureCoords: undefined, secondTextureCoords: undefined }), [0, 0])).toBeUndefined();
});

describe('given tangents', () => {
  const given = () => pair({ tangents: [...Array(3).fill([3, 4, 0, -1]), ...Array(3).fill([0, 0, 0, 0])] });

  test('are used, except in a part where they are all zero', () => {
    expect(cornerTangents(given())).toEqual(eachPart(slanted, alongX));
  });

  test.each([
    ['a turn', (mesh) => mesh.rotate(90, 'z'), [-0.8, 0.6, 0, -1]],
    ['a stretch', (mesh) => mesh.scale([4, 3, 1]), [Math.SQRT1_2, Math.SQRT1_2, 0, -1]],
    ['a mirroring', (mesh) => mesh.scale([-1, 1, 1]), [-0.6, 0.8, 0, 1]],
    ['a copy', (mesh) => mesh.clone().translate([1, 2, 3]), slanted],
    ['a change to a copy', (mesh) => mesh.clone().rotate(90, 'z') && mesh, slanted],
    ['new normals', (mesh) => mesh.clone({ smooth: 30 }), alongX],
    ['new vertices', (mesh) => mesh.update(), alongX],
  ])('after %s', (_, change, expected) => {
    expect(cornerTangents(change(given())).slice(0, 3)).toEqual(eachPart(expected));
  });

  test('must be one for each vertex', () => {
    expect(() => pair({ tangents: [alongX] })).toThrow('tangents has 1 entries for 6 vertices');
  });
});
