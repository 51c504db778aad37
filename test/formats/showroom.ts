import { gltf } from './samples.js';

export const turnAbout = ([x, y, z], degrees) => {
  const half = (degrees * Math.PI) / 360;
  return [x * Math.sin(half), y * Math.sin(half), z * Math.sin(half), Math.cos(half)];
};

const paint = (name, color) => ({
  name,
  pbrMetallicRoughness: { baseColorFactor: [...color, 1], metallicFactor: 0 },
  extensions: { KHR_materials_specular: { specularFactor: 0 } },
});

/** A white matte square from −1 to 1 that faces +z, with three variants. `place` adds a node to its scene. */
export function showroom() {
  const vertices = [
    [-1, -1, 0],
    [1, -1, 0],
    [1, 1, 0],
    [-1, 1, 0],
  ];
  const faces = [
    [0, 1, 2],
    [0, 2, 3],
  ];
  const { json, primitive } = gltf({ vertices, faces });
  const mappings = [
    { material: 1, variants: [0] },
    { material: 2, variants: [7, 1] },
  ];
  Object.assign(primitive, { material: 0, extensions: { KHR_materials_variants: { mappings } } });
  const lights = [];
  Object.assign(json, {
    materials: [paint('white', [1, 1, 1]), paint('red', [1, 0, 0]), paint('blue', [0, 0, 1])],
    cameras: [],
    extensions: {
      KHR_materials_variants: { variants: [{ name: 'Cherry Red' }, { name: 'Navy' }, { name: 'Plain' }] },
      KHR_lights_punctual: { lights },
    },
  });
  const place = (node) => json.scenes[0].nodes.push(json.nodes.push(node) - 1);
  return {
    json,
    place,
    addCamera: (camera, node = {}) => place({ ...node, camera: json.cameras.push(camera) - 1 }),
    addLight: (light, node = {}) =>
      place({ ...node, extensions: { ...node.extensions, KHR_lights_punctual: { light: lights.push(light) - 1 } } }),
    bytes: () => Buffer.from(JSON.stringify(json)),
  };
}

export const perspective = (name, more = {}) => ({
  name,
  type: 'perspective',
  perspective: { yfov: Math.PI / 2, znear: 0.1, ...more },
});
export const orthographic = (name, xmag, ymag) => ({
  name,
  type: 'orthographic',
  orthographic: { xmag, ymag, znear: 0, zfar: 100 },
});
