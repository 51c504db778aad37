import { findFileLosses, findLosses } from './extensions.js';
import type { Field } from './field.js';

const [pointsMode, trianglesMode] = [0, 4];

/** Names what would have changed the picture of the `shown` nodes, and isn't drawn. Textures report for themselves. */
export function findLeftOut(root: Field, shown: Set<Field>): Set<string> {
  const follow = (owners: Field[], key: string, list: string) => [
    ...new Set(owners.filter((owner) => owner.get(key).exists).map((owner) => owner.get(key).follow(list))),
  ];
  const modeOf = (primitive: Field) => primitive.get('mode').integer(trianglesMode);
  const primitives = follow([...shown], 'mesh', 'meshes').flatMap((mesh) => mesh.get('primitives').items());
  const drawn = primitives.filter((primitive) => modeOf(primitive) >= trianglesMode);
  const undrawnModes = primitives.map(modeOf).filter((mode) => mode < trianglesMode);
  return new Set([
    ...undrawnModes.map((mode) => (mode === pointsMode ? 'points' : 'lines')),
    ...[...shown, ...drawn, ...follow(drawn, 'material', 'materials')].flatMap(findLosses),
    ...findFileLosses(root),
    ...(root.get('animations').items().length > 0 ? ['animations'] : []),
  ]);
}
