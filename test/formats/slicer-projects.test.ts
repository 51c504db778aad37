import { vec3 } from 'gl-matrix';
import { describe, expect, test } from 'vitest';
import { weld } from '../../src/mesh/weld.js';
import { describeScene, isClosed, Mesh, sphere, surfaceArea } from '../../src/node/index.js';
import { bambuProject, meshObject, modelXml, package3mf, prusa3Project, prusaProject } from './3mf-files.js';
import { measure } from './measure.js';
import { cornersOf, materialOf, perCorner, read, tetrahedron } from './samples.js';

const load = (files) => read('a.3mf', package3mf(undefined, files));
const colorsOf = ({ fileMaterials }) =>
  Object.fromEntries([...fileMaterials].map(([name, { color }]) => [name, color]));

test("a Bambu Studio project has its parts' filaments and painting, and not its modifiers", async () => {
  const scene = await load(bambuProject);
  const [hull, other] = scene.get('boat').objects;
  expect(hull.name).toBe('hull');
  expect(colorsOf(hull)).toEqual({ 'filament 1': [1, 0, 0], 'filament 2': [0, 1, 0] });
  expect(colorsOf(other)).toEqual({ 'filament 1': [1, 0, 0], 'filament 3': [0, 0, 1] });
  expect(measure(scene).triangles).toBe(8);
  expect(measure(scene).max[0]).toBeLessThan(100);
  expect(scene.warnings).toEqual(['a.3mf: left out: modifier volumes']);
});

test("a PrusaSlicer project shows an extruder's colour before its filament's, and no support blocker", async () => {
  const scene = await load(prusaProject);
  expect(colorsOf(scene.get('boat'))).toEqual({
    'filament 1': [1, 0, 0],
    'filament 2': [0, 1, 0],
    'filament 3': [0, 0, 1],
  });
  const shown = new Mesh({ vertices: tetrahedron.vertices, triangles: tetrahedron.faces.slice(0, 3) });
  expect(measure(scene).area).toBeCloseTo(surfaceArea(shown));
  expect(scene.warnings).toEqual(['a.3mf: left out: support blockers and enforcers']);
});

test('a PrusaSlicer 3 project has its settings and painting in JSON', async () => {
  const scene = await load(prusa3Project);
  expect(measure(scene)).toMatchObject({ triangles: 8, max: [11.5, 2.5, 0] });
  expect(scene.objects[0].objects.map(({ objects }) => colorsOf(objects[0]))).toEqual([
    { 'filament 1': [1, 0, 0], 'filament 2': [0, 1, 0] },
    { 'filament 1': [1, 0, 0] },
  ]);
  expect(scene.warnings).toEqual(['a.3mf: left out: negative volumes, and the holes that they would cut']);
});

test('damaged settings, and changes of filament at a height, are warnings', async () => {
  const scene = await load({
    ...bambuProject,
    'Metadata/project_settings.config': '{ "filament_colour": [',
    'Metadata/custom_gcode_per_layer.xml': '<plate><layer top_z="2" type="2" extruder="2"/></plate>',
  });
  expect(scene.warnings.join('\n')).toMatch(/filament at a height\n.*JSON is damaged.*not applied\n.*others stand in/);
});

describe('painting', () => {
  const [a, b, c] = [
    [0, 0, 0],
    [4, 0, 0],
    [0, 4, 0],
  ];
  const [ab, bc, ca] = [
    [2, 0, 0],
    [2, 2, 0],
    [0, 2, 0],
  ];
  const settings = JSON.stringify({ filament_colour: Array(40).fill('#808080') });
  const paint = (extras, shape = { vertices: [a, b, c], faces: [[0, 1, 2]] }) =>
    load({
      '3D/3dmodel.model': modelXml(meshObject(1, { shape, extras })),
      'Metadata/project_settings.config': settings,
    });

  // The digits are read from the right: the split, and then its children from the last to the first.
  test.each([
    ['801', [a, b, bc]],
    ['081', [bc, c, a]],
    ['805', [b, c, ca]],
    ['809', [c, a, ab]],
    ['8002', [a, ab, ca]],
    ['0802', [ab, b, ca]],
    ['0082', [b, c, ca]],
    ['8006', [b, bc, ab]],
    ['80003', [a, ab, ca]],
    ['08003', [ab, b, bc]],
    ['00803', [bc, c, ca]],
    ['00083', [ab, bc, ca]],
    ['8010003', [a, ab, [1, 1, 0]]],
  ])('%s puts filament 2 on %j', async (code, corners) => {
    const [mesh] = (await paint([`paint_color="${code}"`])).meshes;
    const { start, count } = mesh.parts.find(({ name }) => name === 'filament 2');
    expect(cornersOf(mesh).slice(3 * start, 3 * (start + count))).toEqual(corners);
    expect(surfaceArea(mesh)).toBeCloseTo(8);
  });

  test.each([
    ['paint_color="0C"', 3],
    ['paint_color="DC"', 16],
    ['paint_color="EC"', 17],
    ['paint_color="2FC"', 20],
    ['slic3rpe:mmu_segmentation="DC"', 16],
    ['slic3rpe:mmu_segmentation="12EC"', 35],
    ['paint_color="0FFFC"', 1],
    ['paint_supports="8" paint_seam="8"', 1],
  ])('%s is filament %i', async (attribute, filament) => {
    expect((await paint([attribute])).meshes[0].parts[0].name).toBe(`filament ${filament}`);
  });

  test('leaves a solid closed, and as smooth as it was', async () => {
    const ball = sphere({ segments: 48 });
    const { vertices } = ball;
    const { corners: points } = weld(vertices, ball.triangleIndices);
    const vertexAt = new Map(Array.from(points, (point, corner) => [point, ball.triangleIndices[corner]]));
    const corners = Array.from(points, (point) => vertexAt.get(point));
    const faces = Array.from({ length: ball.triangleCount }, (_, i) => corners.slice(3 * i, 3 * i + 3));
    const extras = faces.map((_, i) => (i % 7 === 0 ? 'paint_color="008080303"' : ''));
    const shape = { vertices: perCorner(vertices, Array(vertices.length / 3).keys(), 3), faces };
    const [[plain], [painted]] = [(await paint([], shape)).meshes, (await paint(extras, shape)).meshes];
    expect(painted.triangleCount).toBeGreaterThan(plain.triangleCount);
    expect(isClosed(painted)).toBe(true);
    /** The cosine of the largest angle between a normal and the true sphere's. */
    const worstCosine = (mesh) => {
      const normals = perCorner(mesh.vertexNormals, mesh.normalIndices, 3);
      return Math.min(...cornersOf(mesh).map((point, i) => vec3.dot(point, normals[i]) / vec3.length(point)));
    };
    expect(worstCosine(painted)).toBeCloseTo(worstCosine(plain), 6);
  });

  test('that is cut short is left out, with a warning', async () => {
    const scene = await paint(['paint_color="83"']);
    expect(describeScene(scene)).toMatchObject({ area: expect.closeTo(8), parts: [{ name: 'filament 1' }] });
    expect(materialOf(scene).color[0]).toBeCloseTo(0.216);
    expect(scene.warnings).toEqual(['a.3mf: left out: some painting, which is damaged']);
  });
});
