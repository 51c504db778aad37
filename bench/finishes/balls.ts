import type { BrushedMetal } from './by-the-spec.js';

/** A glTF material, and the same without its finish. */
export interface Ball {
  material: object;
  bare: object;
}

const base = (color: number[], metallicFactor: number, roughnessFactor: number): object => ({
  pbrMetallicRoughness: { baseColorFactor: [...color, 1], metallicFactor, roughnessFactor },
});
const ball = (bare: object, name: string, values: object): Ball => ({
  bare,
  material: { ...bare, extensions: { [`KHR_materials_${name}`]: values } },
});
const plain = (bare: object): Ball => ({ bare, material: bare });

const red = [0.5, 0.03, 0.02];
const navy = [0.02, 0.03, 0.12];

const brushed = (color: number): BrushedMetal[] => [
  { color, roughness: 0.15, strength: 0.5, rotation: 0 },
  { color, roughness: 0.3, strength: 0.8, rotation: Math.PI / 2 },
  { color, roughness: 0.2, strength: 1, rotation: 0.6 },
];
const brushedBall = ({ color, roughness, strength, rotation }: BrushedMetal): Ball =>
  ball(base([color, color, color], 1, roughness), 'anisotropy', {
    anisotropyStrength: strength,
    anisotropyRotation: rotation,
  });

/** The specification's BRDF loses the light that bounces between microfacets. We keep it, and dark metal has little. */
export const brushedMetals = { anisotropy: brushed(0.7), 'dark anisotropy': brushed(0.15) };

/** model-viewer has no diffuse transmission, and shows dispersion only of opaque things behind the glass. */
export const finishes: Record<string, Ball[]> = {
  'plain plastic': [0.1, 0.4, 0.8].map((roughness) => plain(base(red, 0, roughness))),
  'plain metal': [0.1, 0.3, 0.5, 0.9].map((roughness) => plain(base([0.9, 0.6, 0.3], 1, roughness))),
  'clear coat': [
    ball(base(navy, 0, 0.8), 'clearcoat', { clearcoatFactor: 1 }),
    ball(base(red, 1, 0.5), 'clearcoat', { clearcoatFactor: 1, clearcoatRoughnessFactor: 0.1 }),
    ball(base(navy, 1, 0.6), 'clearcoat', { clearcoatFactor: 0.6, clearcoatRoughnessFactor: 0.3 }),
  ],
  sheen: [
    ball(base(navy, 0, 0.9), 'sheen', { sheenColorFactor: [0.6, 0.7, 1], sheenRoughnessFactor: 0.3 }),
    ball(base(red, 0, 0.9), 'sheen', { sheenColorFactor: [1, 0.7, 0.6], sheenRoughnessFactor: 0.6 }),
    ball(base(navy, 0, 0.9), 'sheen', { sheenColorFactor: [0.5, 0.5, 0.1], sheenRoughnessFactor: 1 }),
  ],
  'specular colour': [
    ball(base(navy, 0, 0.2), 'specular', { specularColorFactor: [5, 1, 0.2] }),
    ball(base(navy, 0, 0.5), 'specular', { specularColorFactor: [0.2, 3, 0.2] }),
    ball(base(navy, 0, 0.3), 'specular', { specularFactor: 0.2 }),
  ],
  iridescence: [
    ball(base(navy, 0, 0.2), 'iridescence', { iridescenceFactor: 1, iridescenceIor: 1.8 }),
    ball(base([0.3, 0.3, 0.3], 1, 0.2), 'iridescence', { iridescenceFactor: 1, iridescenceThicknessMaximum: 300 }),
    ball(base([0.1, 0.1, 0.1], 1, 0.4), 'iridescence', {
      iridescenceFactor: 0.7,
      iridescenceIor: 2,
      iridescenceThicknessMaximum: 500,
    }),
  ],
  ...Object.fromEntries(Object.entries(brushedMetals).map(([name, metals]) => [name, metals.map(brushedBall)])),
};

/** A glTF file of a ball of radius 1, with tangents along its parallels. */
export function ballFile(material: { extensions?: object }): string {
  const [columns, rows] = [128, 64];
  const grid = Array.from({ length: (columns + 1) * (rows + 1) }, (_, at) => [
    (at % (columns + 1)) / columns,
    Math.floor(at / (columns + 1)) / rows,
  ]);
  const angles = grid.map(([u, v]) => [u * 2 * Math.PI, v * Math.PI]);
  const corners = [0, columns + 1, 1, 1, columns + 1, columns + 2];
  const arrays = {
    VEC3: Float32Array.from(
      angles.flatMap(([a, b]) => [Math.sin(a) * Math.sin(b), Math.cos(b), Math.cos(a) * Math.sin(b)]),
    ),
    VEC4: Float32Array.from(angles.flatMap(([a]) => [Math.cos(a), 0, -Math.sin(a), 1])),
    VEC2: Float32Array.from(grid.flat()),
    SCALAR: Uint32Array.from(grid.flatMap(([u, v], at) => (u < 1 && v < 1 ? corners.map((step) => at + step) : []))),
  };
  const views = Object.values(arrays).map(({ buffer }) => Buffer.from(buffer));
  return JSON.stringify({
    asset: { version: '2.0' },
    extensionsUsed: Object.keys(material.extensions ?? {}),
    buffers: views.map((view) => ({
      byteLength: view.length,
      uri: `data:application/gltf-buffer;base64,${view.toString('base64')}`,
    })),
    bufferViews: views.map((view, buffer) => ({ buffer, byteLength: view.length })),
    accessors: Object.keys(arrays).map((type, bufferView) => ({
      bufferView,
      type,
      componentType: type === 'SCALAR' ? 5125 : 5126,
      count: type === 'SCALAR' ? arrays.SCALAR.length : grid.length,
      ...(type === 'VEC3' && { min: [-1, -1, -1], max: [1, 1, 1] }),
    })),
    materials: [material],
    meshes: [
      { primitives: [{ attributes: { POSITION: 0, NORMAL: 0, TANGENT: 1, TEXCOORD_0: 2 }, indices: 3, material: 0 }] },
    ],
    nodes: [{ mesh: 0 }],
    scenes: [{ nodes: [0] }],
  });
}
