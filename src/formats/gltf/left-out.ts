import { findFileLosses, findLosses } from './extensions.js';
import type { Field } from './field.js';
import type { MaterialChooser } from './variants.js';

const [pointsMode, trianglesMode] = [0, 4];

/** Names what would have changed the picture of the `shown` nodes, and isn't drawn. Textures report for themselves. */
export function findLeftOut(root: Field, shown: Set<Field>, materialOf: MaterialChooser): Set<string> {
  const meshes = new Set(
    [...shown].filter((node) => node.get('mesh').exists).map((node) => node.get('mesh').follow('meshes')),
  );
  const modeOf = (primitive: Field) => primitive.get('mode').integer(trianglesMode);
  const primitives = [...meshes].flatMap((mesh) => mesh.get('primitives').items());
  const drawn = primitives.filter((primitive) => modeOf(primitive) >= trianglesMode);
  const undrawnModes = primitives.map(modeOf).filter((mode) => mode < trianglesMode);
  return new Set([
    ...undrawnModes.map((mode) => (mode === pointsMode ? 'points' : 'lines')),
    ...[...shown, ...drawn, ...new Set(drawn.flatMap((primitive) => materialOf(primitive) ?? []))].flatMap(findLosses),
    ...findFileLosses(root),
  ]);
}
