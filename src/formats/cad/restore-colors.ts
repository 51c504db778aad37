// occt-import-js finds the colour of a face, or of one body among a part's several, only if no assembly has placed it.
// So such a file is read again with its assemblies taken apart, and each placed part takes the colours of its loose twin.
import { vec3 } from 'gl-matrix';
import { cached, getOrMake } from '../../cached.js';
import type { OcctMesh, OcctModel, OcctNode } from './occt.js';

/** The solids of one product, in order. */
interface LoosePart {
  name: string;
  meshes: OcctMesh[];
}

const assemblyLink = /NEXT_ASSEMBLY_USAGE_OCCURRENCE/gi;
/** Coarser chords make a curved face's area differ a little. */
const MAX_AREA_ERROR = 0.1;

/** The file with no links between its products, if the placed `model` may have lost colours. */
export function takeApart(text: string, model: OcctModel): string | undefined {
  if (text.search(assemblyLink) < 0) return undefined;
  const styles = text.matchAll(/STYLED_ITEM\s*\(\s*(?:'[^']{0,999}'|\$)\s*,\s*\([#\d\s,]{0,999}\)\s*,\s*(#\d+)/gi);
  const styled = new Set(Array.from(styles, ([, item]) => item));
  if (styled.size === 0) return undefined;
  let mayHaveLost = model.meshes.some(({ color }) => !color);
  for (const [, face] of text.matchAll(/(#\d+)\s*=\s*(?:ADVANCED_FACE|FACE_SURFACE)/gi))
    mayHaveLost ||= styled.has(face);
  return mayHaveLost ? text.replace(assemblyLink, 'UNUSED') : undefined;
}

/** Twins have the same names where both are known, and faces of the same areas in the same order. */
export function restoreColors(placed: OcctModel, loose: OcctModel): void {
  const candidates = new Map<string, LoosePart[]>();
  const keyOf = (name: string, mesh: OcctMesh) => `${mesh.brep_faces.length} ${name}`;
  for (const part of partsOf(loose)) {
    const [first] = part.meshes;
    for (const name of new Set([first.name, ''])) getOrMake(candidates, keyOf(name, first), () => []).push(part);
  }

  const areasOf = cached(faceAreas);
  for (const { name, meshes } of partsOf(placed)) {
    // A subassembly's solids come as one list, part after part.
    for (let at = 0; at < meshes.length;) {
      let [twins, leastError]: [OcctMesh[], number] = [[], MAX_AREA_ERROR];
      for (const part of candidates.get(keyOf(meshes[at].name, meshes[at])) ??
        candidates.get(keyOf('', meshes[at])) ??
        []) {
        if (at + part.meshes.length > meshes.length) continue;
        let error = 0;
        for (const [i, twin] of part.meshes.entries())
          error = Math.max(error, areaError(areasOf(twin), areasOf(meshes[at + i])));
        // Between parts of one shape, a name or a colour in common decides, and then the number of solids.
        const hints = Number(part.name === name) + Number(String(part.meshes[0].color) === String(meshes[at].color));
        error -= 0.02 * hints + 0.01 * (1 - 1 / part.meshes.length);
        if (error < leastError) [twins, leastError] = [part.meshes, error];
      }
      for (const [i, twin] of twins.entries()) copyColors(twin, meshes[at + i]);
      at += Math.max(twins.length, 1);
    }
  }
}

function partsOf({ root, meshes }: OcctModel): LoosePart[] {
  const under = ({ name, meshes: indices, children }: OcctNode): LoosePart[] => [
    ...(indices.length > 0 ? [{ name, meshes: indices.map((index) => meshes[index]) }] : []),
    ...children.flatMap(under),
  ];
  return under(root);
}

function copyColors(from: OcctMesh, to: OcctMesh): void {
  to.name ||= from.name;
  to.color ??= from.color;
  for (const [i, face] of to.brep_faces.entries()) face.color ??= from.brep_faces[i].color;
}

/** The share of the whole area by which two lists of faces differ. */
function areaError(areas: number[], others: number[]): number {
  if (areas.length !== others.length) return Infinity;
  const difference = areas.reduce((sum, area, i) => sum + Math.abs(area - others[i]), 0);
  return difference && difference / areas.reduce((sum, area) => sum + area);
}

function faceAreas({ brep_faces, attributes, index }: OcctMesh): number[] {
  const corner = (at: number) => attributes.position.array.slice(3 * index.array[at], 3 * index.array[at] + 3) as vec3;
  return brep_faces.map(({ first, last }) => {
    let area = 0;
    for (let at = 3 * first; at <= 3 * last; at += 3) {
      const [a, b, c] = [corner(at), corner(at + 1), corner(at + 2)];
      area += vec3.length(vec3.cross(a, vec3.subtract(b, b, a), vec3.subtract(c, c, a))) / 2;
    }
    return area;
  });
}
