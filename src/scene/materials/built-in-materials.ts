import type { CheckedMaterial } from '../schema/material.js';
import type { PatternTexture } from '../snapshot.js';

/** Colours here are linear. */
export const builtInMaterials: Record<string, CheckedMaterial> = {
  default: { color: [0.56, 0.6, 0.66], roughness: 0.45 },
  matte: { color: [0.8, 0.8, 0.8], roughness: 1, specular: 0 },
  plastic: { color: [0.8, 0.8, 0.8], roughness: 0.25 },
  rubber: { color: [0.03, 0.03, 0.03], roughness: 0.75 },
  mirror: { color: [0.9, 0.9, 0.9], metallic: 1, roughness: 0 },
  chrome: { color: [0.62, 0.64, 0.66], metallic: 1, roughness: 0.05 },
  steel: { color: [0.56, 0.57, 0.58], metallic: 1, roughness: 0.35 },
  silver: { color: [0.95, 0.93, 0.88], metallic: 1, roughness: 0.18 },
  gold: { color: [1, 0.71, 0.29], metallic: 1, roughness: 0.2 },
  copper: { color: [0.95, 0.54, 0.38], metallic: 1, roughness: 0.25 },
  glass: { transmission: 1, roughness: 0 },
  water: { transmission: 1, roughness: 0, ior: 1.333 },
  diamond: { transmission: 1, roughness: 0, ior: 2.42 },
  wood: { texture: 'wood', roughness: 0.4 },
  brick: { texture: 'brick', roughness: 0.9, specular: 0.3 },
  checker: { texture: 'checker', roughness: 0.4 },
};

// biome-ignore format: one pattern a line
export const patternColors: Record<PatternTexture['pattern'], PatternTexture['colors']> = {
  checker: [[0.8, 0.8, 0.8], [0.04, 0.04, 0.04]],
  brick: [[0.42, 0.1, 0.055], [0.6, 0.56, 0.5]],
  wood: [[0.52, 0.27, 0.1], [0.2, 0.075, 0.025]],
};
