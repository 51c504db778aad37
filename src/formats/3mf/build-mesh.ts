import { cached, getOrMake } from '../../cached.js';
import type { Part } from '../../mesh/mesh.js';
import type { SceneObject } from '../../scene/object.js';
import type { Material } from '../../scene/schema/material.js';
import { type Geometry, paintTriangles, toObjects } from '../geometry.js';
import type { ModelSource } from '../model-source.js';
import { isAllFinite, isFiniteFace, zeroNonFinite } from '../non-finite.js';
import type { Filaments } from './filaments.js';
import { type MeshRows, UNSET } from './mesh-rows.js';
import { paintedNormals } from './painted-normals.js';
import { applyPainting } from './painting.js';
import { checkIndex, type Look, type Properties } from './properties.js';
import type { Painting, Volume } from './slicer-settings.js';
import type { Element } from './xml.js';

export interface MeshJob {
  source: ModelSource;
  object: Element;
  rows: MeshRows;
  properties: Properties;
  filaments: Filaments;
  /** For triangles that nothing else colours. */
  filament: number;
  painting: Painting;
  volumes: readonly Volume[];
}

/** Geometry with a look for each triangle, as an index into a list of them. */
interface Dressed extends Geometry {
  lookIndices: Int32Array;
  cornerColors?: Uint32Array;
}

type LookIndexer = (look: Look) => number;

const HIDDEN = -1;
/** Meshes that share a look share its material, and any texture that was baked for it. */
const madeMaterials = new WeakMap<Look, ReturnType<Look['material']>>();

/** Painting comes first, then the 3MF properties of a mesh that has none, and then the filament. */
export async function buildMesh(job: MeshJob): Promise<SceneObject | undefined> {
  const looks: Look[] = [];
  const indexOf = cached((look: Look) => looks.push(look) - 1);
  let mesh = dressInFilaments(job, indexOf);
  if (job.painting.codes.size > 0) mesh = dressInPaint(mesh, job, indexOf);
  else if (job.rows.properties.length > 0 || job.object.text('pid')) dressInProperties(mesh, job, indexOf);

  const { lookIndices, cornerColors, ...geometry } = mesh;
  const { order, runs } = sortByLook(lookIndices, looks.length);
  const [parts, materials]: [Part[], Map<string, Material>] = [[], new Map()];
  for (const { look, start, count } of runs) {
    const name = materials.has(looks[look].name) ? `${looks[look].name} ${look}` : looks[look].name;
    parts.push({ name, start, count });
    materials.set(name, await getOrMake(madeMaterials, looks[look], ({ material }) => material()));
  }
  const sorted: Geometry = {
    ...geometry,
    parts,
    triangles: reorder(geometry.triangles, order),
    normalIndices: geometry.normalIndices && reorder(geometry.normalIndices, order),
    textureIndices: geometry.textureIndices && reorder(geometry.textureIndices, order),
  };
  const painted = cornerColors ? paintTriangles(sorted, reorder(cornerColors, order)) : sorted;
  return toObjects(painted, job.source.name, materials)[0];
}

function dressInFilaments({ source, rows, filaments, filament, volumes }: MeshJob, indexOf: LookIndexer): Dressed {
  // A mesh is built again for each filament that it is placed in, and each owns its vertices.
  const [vertices, triangles] = [rows.vertices.finish().slice(), rows.triangles.finish()];
  const lookIndices = new Int32Array(triangles.length / 3).fill(indexOf(filaments.look(filament)));
  for (const { range, helper, filament: own } of volumes) {
    if (!range) continue;
    if (helper) source.leaveOut(helper);
    const look = helper ? HIDDEN : indexOf(filaments.look(filaments.has(own) ? own : filament));
    lookIndices.fill(look, Math.max(range.first, 0), Math.max(range.last + 1, 0));
  }
  if (!isAllFinite(vertices)) {
    for (let i = 0; i < lookIndices.length; i++) {
      if (lookIndices[i] === HIDDEN || isFiniteFace(vertices, triangles.subarray(3 * i), 3)) continue;
      lookIndices[i] = HIDDEN;
      source.skipNonFinite(1);
    }
    zeroNonFinite(vertices);
  }
  return { vertices, triangles, lookIndices };
}

function dressInPaint(mesh: Dressed, { source, painting, filaments }: MeshJob, indexOf: LookIndexer) {
  const painted = applyPainting(mesh, painting, source.name);
  if (painted.isDamaged) source.leaveOut('some painting, which is damaged');
  const { vertices, triangles, origins } = painted;
  const lookIndices = new Int32Array(origins.length);
  for (let i = 0; i < origins.length; i++) {
    const [under, paint] = [mesh.lookIndices[origins[i]], painted.filaments[i]];
    lookIndices[i] = under !== HIDDEN && filaments.has(paint) ? indexOf(filaments.look(paint)) : under;
  }
  // Paint in the colour that is already there needs no cuts.
  if (lookIndices.every((look, i) => look === mesh.lookIndices[origins[i]])) return mesh;
  const isCut = triangles.length > mesh.triangles.length;
  const shading = isCut ? paintedNormals({ vertices: mesh.vertices, triangles: mesh.triangles }, painted) : {};
  return { vertices, triangles, lookIndices, ...shading };
}

function dressInProperties(mesh: Dressed, { object, rows, properties }: MeshJob, indexOf: LookIndexer): void {
  const given = rows.properties.finish();
  const [objectId, objectIndex = 0] = [object.number('pid'), object.number('pindex')];
  const groupOf = cached((id: number) => properties.group(object, id));
  const { lookIndices } = mesh;
  for (let triangle = 0; triangle < lookIndices.length; triangle++) {
    const at = 4 * triangle;
    const [ownId, ownIndex] = at < given.length ? [given[at], given[at + 1]] : [UNSET, UNSET];
    // Without p1, a triangle has its object's property, whatever its pid.
    const usesOwnGroup = ownId !== UNSET && (ownIndex !== UNSET || objectId === undefined);
    const id = usesOwnGroup ? ownId : objectId;
    if (id === undefined || lookIndices[triangle] === HIDDEN) continue;
    const group = groupOf(id);
    const first = checkIndex(group, ownIndex === UNSET ? objectIndex : ownIndex);
    lookIndices[triangle] = indexOf(group.look(first));
    for (let i = 0; i < 3; i++) {
      const corner = 3 * triangle + i;
      const index = ownIndex === UNSET || given[at + 1 + i] === UNSET ? first : checkIndex(group, given[at + 1 + i]);
      if (group.color) {
        mesh.cornerColors ??= new Uint32Array(mesh.triangles.length).fill(0xffffff);
        mesh.cornerColors[corner] = group.color(index) >>> 8;
      }
      if (group.coordinate) {
        mesh.textureCoords ??= new Float32Array(2 * mesh.triangles.length);
        mesh.textureCoords[2 * corner] = group.coordinate(index, 0);
        mesh.textureCoords[2 * corner + 1] = 1 - group.coordinate(index, 1);
      }
    }
  }
  if (mesh.textureCoords) mesh.textureIndices = mesh.triangles.map((_, corner) => corner);
}

/** A counting sort, so that each look is one part. `order` lists the triangles that aren't hidden. */
function sortByLook(lookIndices: Int32Array, lookCount: number) {
  const counts = new Uint32Array(lookCount);
  for (let i = 0; i < lookIndices.length; i++) if (lookIndices[i] !== HIDDEN) counts[lookIndices[i]]++;
  const next = new Uint32Array(lookCount);
  let total = 0;
  const runs = Array.from(counts, (count, look) => {
    next[look] = total;
    total += count;
    return { look, start: next[look], count };
  });
  const order = new Uint32Array(total);
  for (let i = 0; i < lookIndices.length; i++) if (lookIndices[i] !== HIDDEN) order[next[lookIndices[i]]++] = i;
  return { order, runs: runs.filter(({ count }) => count > 0) };
}

function reorder(corners: Uint32Array, order: Uint32Array): Uint32Array {
  const sorted = new Uint32Array(3 * order.length);
  for (let i = 0; i < order.length; i++) for (let n = 0; n < 3; n++) sorted[3 * i + n] = corners[3 * order[i] + n];
  return sorted;
}
