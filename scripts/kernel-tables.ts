// The parts of the kernel that follow from the host's tables.
import { aovNames } from '../src/scene/aovs.js';
import { materialParameters } from '../src/scene/schema/material-parameters.js';

const TYPES: Record<string, string> = { object: 'v128', number: 'f32', boolean: 'bool' };

// A choice among names reaches the kernel only as traits.
const fields = Object.entries(materialParameters).flatMap(([name, row]) => {
  const type = 'fallback' in row ? TYPES[typeof row.fallback] : 'Texture';
  return type ? [{ name, type }] : [];
});
// Vectors go first, so that aligning them wastes no room.
fields.sort((a, b) => Number(b.type === 'v128') - Number(a.type === 'v128'));

/** The text of each file, by its path. */
export const kernelTables = {
  'src/kernel/surface/generated/material-parameters.ts': `import { Texture } from '../texture';

@unmanaged
export class MaterialParameters {
${fields.map(({ name, type }) => `  ${name}: ${type};`).join('\n')}
}
`,
  'src/kernel/film/generated/aov.ts': `export enum Aov {
${aovNames.map((name) => `  ${name[0].toUpperCase()}${name.slice(1)},`).join('\n')}
}
`,
};
