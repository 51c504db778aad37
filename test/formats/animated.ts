import { readModel } from '../../src/formats/model.js';
import { gltf } from './samples.js';

/** A glTF file to which clips can be added. */
export function animatedGltf(shape?) {
  const file = gltf(shape);
  const sizes = { translation: 3, rotation: 4, scale: 3, weights: 1 };
  /** Each channel is `{ node, path, times, values, interpolation }`, with its values in a flat or nested list. */
  const addClip = (name, ...channels) => {
    file.json.animations ??= [];
    file.json.animations.push({
      name,
      channels: channels.map(({ node = 0, path }, sampler) => ({ sampler, target: { node, path } })),
      samplers: channels.map(({ path, times = [0, 1], values, interpolation }) => ({
        input: file.add(Float32Array.from(times), 1),
        output: file.add(Float32Array.from(values.flat()), sizes[path]),
        interpolation,
      })),
    });
  };
  const bytes = () => Buffer.from(JSON.stringify(file.json));
  return { ...file, addClip, bytes, read: (options?) => readModel(bytes(), { name: 'a.gltf', ...options }) };
}

export const turnAboutZ = (degrees) => [0, 0, Math.sin((degrees * Math.PI) / 360), Math.cos((degrees * Math.PI) / 360)];

/** A strip from x = 0 to 2, facing +z. "Bend" lifts its right half by 90° about the line x = 1 in a second. */
export function hinge(columns = 2, rows = 1) {
  const vertices = [];
  const faces = [];
  for (let x = 0; x <= columns; x++) {
    for (let y = 0; y <= rows; y++) {
      const at = vertices.push([(2 * x) / columns, y / rows, 0]) - 1;
      if (x < columns && y < rows) faces.push([at, at + rows + 1, at + rows + 2], [at, at + rows + 2, at + 1]);
    }
  }
  const file = animatedGltf({ vertices, faces });
  const shares = ([x]) => (x === 1 ? [0.5, 0.5, 0, 0] : x < 1 ? [1, 0, 0, 0] : [0, 1, 0, 0]);
  Object.assign(file.primitive.attributes, {
    NORMAL: file.add(Float32Array.from(vertices.flatMap(() => [0, 0, 1])), 3),
    JOINTS_0: file.add(Uint8Array.from(vertices.flatMap(() => [0, 1, 0, 0])), 4),
    WEIGHTS_0: file.add(Float32Array.from(vertices.flatMap(shares)), 4),
  });
  const shifted = (x) => [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, x, 0, 0, 1];
  Object.assign(file.json, {
    scenes: [{ nodes: [0, 1] }],
    nodes: [{ mesh: 0, skin: 0, name: 'strip' }, { children: [2] }, { translation: [1, 0, 0] }],
    skins: [{ joints: [1, 2], inverseBindMatrices: file.add(Float32Array.of(...shifted(0), ...shifted(-1)), 16) }],
  });
  file.addClip('Bend', { node: 2, path: 'rotation', values: [0, 0, 0, 1, 0, -Math.SQRT1_2, 0, Math.SQRT1_2] });
  return file;
}
