import type { ResolvedMaterial } from '../../scene/snapshot.js';
import { Trait } from '../generated/layout.js';

/** Metal that is rougher than this spreads light too widely to focus it. */
const MAX_CAUSTIC_ROUGHNESS = 0.25;

export function traitsOf(material: ResolvedMaterial): number {
  const { alphaMode, opacity, texture, vertexColors, unlit, thin, ior, doubleSided, metallic, roughness } = material;
  const isBlended = alphaMode === 'blend';
  const isGlass = material.transmission > 0 && !unlit;
  const isPane = isGlass && (thin || ior === 1);
  const isTranslucent = material.diffuseTransmission > 0 && !unlit;
  const isVolume = !thin && (isGlass || (isTranslucent && Math.min(...material.attenuationColor) < 1));
  const isMirror = material.reflectivity > 0 || (metallic >= 0.5 && roughness <= MAX_CAUSTIC_ROUGHNESS);
  const mayBeSmooth = roughness < 0.35 || material.metallicRoughnessTexture !== undefined;
  const traits: Record<keyof typeof Trait, boolean> = {
    // A ray that has entered a volume must find its way out.
    OneSided: !doubleSided && !isVolume,
    Masked: alphaMode === 'mask',
    Blended: isBlended,
    Gaps: isBlended && (opacity === 0 || texture !== undefined || vertexColors),
    Veil: isBlended && opacity <= 0.5,
    Glass: isGlass,
    Pane: isPane,
    Volume: isVolume,
    Translucent: isTranslucent,
    Shadowless: material.isShadowless === true,
    Glossy:
      !unlit &&
      roughness + material.anisotropy > 0 &&
      (isGlass || metallic > 0 || (mayBeSmooth && material.specular > 0)),
    Caustic: !unlit && !material.isShadowless && !isPane && (isGlass || isMirror),
  };
  let bits = 0;
  for (const [name, bit] of Object.entries(Trait)) if (traits[name as keyof typeof traits]) bits |= bit;
  return bits;
}
