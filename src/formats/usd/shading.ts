import { cached } from '../../cached.js';
import type { LoadedMaterial } from '../generated/three/core.js';
import { USDComposer } from '../generated/three/usd.js';
import { lateTexture } from '../loaders/maps.js';
import type { ModelSource } from '../model-source.js';
import { type ThreeTexture, textureOf } from '../three/types.js';
import { type Fields, lastName } from './layer.js';
import type { Layer } from './layers.js';

/** The half of our composer that reads materials. three follows the shaders' connections. */
export class ShadingComposer extends USDComposer {
  private readonly previewSurfaces = new Set<LoadedMaterial>();
  private readonly materialAt = cached((path: string | null): LoadedMaterial => {
    const material = this._buildMaterialForPath(path);
    // three reads Arnold's OpenPBR too, which shows only by what it has changed.
    const isKnown =
      this.previewSurfaces.has(material) || material.roughness !== 1 || material.color.r !== 1 || material.map;
    if (path && this.specsByPath[path] && !isKnown) this.source.leaveOut('shaders other than UsdPreviewSurface');
    return Object.assign(material, { name: isKnown ? lastName(path ?? '') : '', userData: { isDefault: !isKnown } });
  });

  private readonly displayMaterial = cached((key: string): LoadedMaterial => {
    const [r, g, b, opacity] = key.split(',').map(Number);
    const material = this._buildMaterialForPath(null);
    material.color.copy({ r, g, b });
    return Object.assign(material, { roughness: 0.5, opacity, transparent: opacity < 1 });
  });

  constructor(protected readonly source: ModelSource) {
    super();
  }

  /** One for each subset of the prim's faces if it has any, and then one for the rest. */
  override _buildMaterial(path: string): LoadedMaterial | LoadedMaterial[] {
    const own = this.boundTo(path, path);
    const subsets = this.subsetsOf(path).map((subset) => this.boundTo(subset, path));
    return subsets.length > 0 ? [...subsets, own] : own;
  }

  /** The subsets that choose materials. */
  protected subsetsOf(path: string): string[] {
    return (this.geomSubsetsByMeshPath.get(path) ?? []).filter(
      (subset) =>
        this.specsByPath[`${subset}.material:binding`] ?? this.specsByPath[`${subset}.material:binding:preview`],
    );
  }

  override _getMaterialBindingSpec(path: string) {
    const names = ['material:binding:preview', 'material:binding', 'material:binding:full'];
    return names.map((name) => this.specsByPath[`${path}.${name}`]).find((spec) => spec?.fields.targetPaths?.length);
  }

  /** With no material, a prim has its display colour. One that varies is in its vertices. */
  private boundTo(path: string, prim: string): LoadedMaterial {
    const material = this.materialAt(this._getMaterialBindingTarget(path));
    const { 'primvars:displayColor': color, 'primvars:displayOpacity': opacity } = this._getAttributes(prim);
    if (!material.userData.isDefault || color?.length !== 3) return material;
    return this.displayMaterial([...color, opacity?.[0] ?? 1].join());
  }

  override _applyDisplayPrimvars(): void {}

  override _applyPreviewSurface(material: LoadedMaterial, path: string): void {
    super._applyPreviewSurface(material, path);
    this.previewSurfaces.add(material);
    const inputs = this._getAttributes(path);
    const connectionOf = (input: string) => this.specsByPath[`${path}.inputs:${input}`]?.fields.connectionPaths?.[0];
    if (!connectionOf('diffuseColor') && !inputs['inputs:diffuseColor']) material.color.setScalar(0.18);
    if (!inputs['inputs:useSpecularWorkflow']) Object.assign(material, { specularColor: null, specularColorMap: null });
    if (connectionOf('opacity')) material.alphaMap = this._getTextureFromConnection(connectionOf('opacity'));
    for (const key of ['roughness', 'metalness']) {
      const { userData, component = 0 } = (textureOf(material, `${key}Map`) ?? {}) as Fields;
      if (userData?.scale) material[key] = userData.scale[component];
    }
    if (connectionOf('displacement')) this.source.leaveOut('displacement maps');
  }

  /** A connection may pass through a node graph, and names the channel that it reads. */
  override _getTextureFromConnection(connection: string): ThreeTexture | null {
    let path = connection;
    for (let step = 0; step < 16; step++) path = this.specsByPath[path]?.fields.connectionPaths?.[0] ?? path;
    // three shares textures by file, however differently they are laid out.
    this.textureCache = {};
    const texture = super._getTextureFromConnection(path);
    const component = ['r', 'g', 'b', 'a'].indexOf(path.slice(path.lastIndexOf(':') + 1));
    return texture && Object.assign(texture, component >= 0 && { component });
  }

  override _loadTextureFromPath(file: unknown): ThreeTexture | null {
    return this._loadTexture(file, null, null);
  }

  override _loadTexture(file: unknown, inputs: Fields | null, transform: Fields | null): ThreeTexture | null {
    const { path, layer } = file as { path: string; layer?: Layer };
    if (!layer) return null;
    if (path.includes('<UDIM>')) this.source.leaveOut('all but the first tile of its UDIM textures');
    const texture = lateTexture(layer.imageAt(path.replace('<UDIM>', '1001')));
    const [wrapS, wrapT] = ['S', 'T'].map((axis) => this._getWrapMode(inputs?.[`inputs:wrap${axis}`]));
    return Object.assign(texture, { wrapS, wrapT }, transform && toMapping(transform));
  }
}

/** A UsdTransform2d scales, turns anticlockwise and then moves. three's own keys do those in another order. */
function toMapping(inputs: Fields): Partial<ThreeTexture> {
  const [[scaleU, scaleV], [u, v]] = [inputs['inputs:scale'] ?? [1, 1], inputs['inputs:translation'] ?? [0, 0]];
  const angle = ((inputs['inputs:rotation'] ?? 0) * Math.PI) / 180;
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  return {
    matrixAutoUpdate: false,
    matrix: { elements: [cos * scaleU, sin * scaleU, 0, -sin * scaleV, cos * scaleV, 0, u, v, 1] },
  };
}
