import { expect, test } from 'vitest';
import { Mesh } from '../../src/mesh/mesh.js';
import { box } from '../../src/shapes/box.js';
import { expectNear } from '../scene/support.js';

const each = (values) => Array(3).fill(values).flat();
const sail = () =>
  new Mesh({
    vertices: [0, 0, 0, 1, 0, 0, 0, 1, 0],
    triangles: [0, 1, 2],
    normals: each([0, 0.6, 0.8]),
    tangents: each([1, 0, 0, 1]),
  });

test('given normals and tangents are dropped, unless they are to be kept', () => {
  const [dropped, kept] = [sail().update(), sail().update({ keepNormals: true })];
  expectNear(dropped.vertexNormals, each([0, 0, 1]));
  expectNear(kept.vertexNormals, each([0, 0.6, 0.8]));
  expect([dropped.vertexTangents, [...kept.vertexTangents]]).toEqual([undefined, each([1, 0, 0, 1])]);
});

test('kept normals may be written to, and are checked and normalised', () => {
  const mesh = sail();
  mesh.vertexNormals.set([3, 0, 4]);
  expectNear(mesh.update({ keepNormals: true }).vertexNormals.subarray(0, 3), [0.6, 0, 0.8]);
  mesh.vertexNormals[3] = Number.NaN;
  expect(() => mesh.update({ keepNormals: true })).toThrow('vertexNormals[1] holds NaN');
});

test('creases stay where they are in the rest pose', () => {
  const vertices = [0, 0, 0, 0, 1, 0, -1, 0, 0, 1, 0, 0];
  const mesh = new Mesh({ vertices, triangles: [0, 1, 2, 0, 3, 1], smooth: 30 });
  const rest = mesh.clone();
  mesh.vertices.set([0, 0, 1], 9);
  const first = () => mesh.vertexNormals.subarray(3 * mesh.normalIndices[0]).slice(0, 3);
  mesh.update({ rest });
  expectNear(first(), [-Math.SQRT1_2, 0, Math.SQRT1_2]);
  mesh.update();
  expectNear(first(), [0, 0, 1]);
});

test('a rest pose must be a clone', () => {
  const mesh = box();
  for (const rest of [mesh, box(), mesh.clone().scale(-1), null]) {
    expect(() => mesh.update({ rest })).toThrow('rest must be a clone of this mesh');
  }
});
