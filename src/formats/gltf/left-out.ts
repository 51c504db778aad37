import { findFileLosses, findLosses } from './extensions.js';
import type { Field } from './field.js';
import { isPoints } from './primitive.js';
import type { MaterialChooser } from './variants.js';

const [pointsMode, trianglesMode] = [0, 4];

/** Names what would have changed the picture of the `shown` nodes, and isn't drawn. Textures report for themselves. */
export function findLeftOut(root: Field, shown: Set<Field>, materialOf: MaterialChooser): Set<string> {
  const meshes = new Set(
    [...shown].filter((node) => node.get('mesh').exists).map((node) => node.get('mesh').follow('meshes')),
  );
  const modeOf = (primitive: Field) => primitive.get('mode').integer(trianglesMode);
  const primitives = [...meshes].flatMap((mesh) => mesh.get('primitives').items());
  const isLines = (primitive: Field) => modeOf(primitive) > pointsMode && modeOf(primitive) < trianglesMode;
  const isDeformed = (primitive: Field) =>
    primitive.get('targets').exists || primitive.get('attributes').get('JOINTS_0').exists;
  const drawn = primitives.filter((primitive) => !isLines(primitive));
  return new Set([
    ...(primitives.some(isLines) ? ['lines'] : []),
    ...(primitives.filter(isPoints).some(isDeformed) ? ['the skins and morph targets of its points'] : []),
    ...[...shown, ...drawn, ...new Set(drawn.flatMap((primitive) => materialOf(primitive) ?? []))].flatMap(findLosses),
    ...findFileLosses(root),
  ]);
}
