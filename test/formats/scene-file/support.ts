import { PNG } from 'pngjs';
import { MeshrayError } from '../../../src/error.js';
import '../../../src/node/files.js';

const encode = (text) => new TextEncoder().encode(text);
const triangle = encode('g sail\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n');

const contents = {
  'models/new/tétra.obj': triangle,
  'boat.obj': triangle,
  'dot.png': PNG.sync.write(Object.assign(new PNG({ width: 1, height: 1 }), { data: Buffer.from([10, 20, 30, 255]) })),
  'sky.hdr': Uint8Array.from([...encode('#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 1 +X 1\n'), 128, 128, 128, 129]),
};

/** A folder in memory. */
export const files = {
  async open(reference) {
    const name = reference.replaceAll('\\', '/').replace(/^\.\//, '');
    if (!Object.hasOwn(contents, name)) throw new MeshrayError('there is no such file');
    return { name, bytes: contents[name], files };
  },
};

/** Uses every part of the format. */
export const fullScene = `{
  "$schema": "scene.schema.json",
  "version": 1,
  "image": { "width": 80, "height": 60 },
  "up": "y",
  "camera": { "position": { "start": [0, 1, 6], "end": [1, 2, 5], "ease": "inOut" }, "up": [0, 1, 0], "fov": 40 },
  "background": "#101018",
  "lights": [
    { "type": "ambient", "intensity": 0.1 },
    { "type": "hemisphere", "from": [0, 1, 1], "groundColor": [0.1, 0.2, 0.3] },
    { "type": "directional", "from": [1, 2, 2], "size": 5 },
    { "type": "point", "position": [-2, 3, 2], "intensity": { "keys": [[0, 6], [0.5, 1], [1, 6]], "ease": "spline" } },
    { "type": "spot", "position": [0, 3, 0], "target": [0, 0, 1], "angle": 20, "color": "rgb(255, 200, 100)" },
    { "type": "environment", "image": "sky.hdr", "rotate": 10 }
  ],
  "materials": {
    "icing": { "base": "plastic", "color": "hotpink", "roughness": 0.3 },
    "label": { "texture": { "image": "dot.png", "scale": [2, 1], "wrap": "clamp" } }
  },
  "objects": [
    { "shape": "torus", "radius": 2, "tube": 1, "segments": 6, "sides": 4, "material": "icing",
      "transform": [{ "rotate": { "start": 0, "end": 360 }, "axis": "x" }, { "translate": [0, 1, 0] }] },
    { "name": "pair", "material": "label", "transform": [{ "scale": [1, 2, 1], "about": [0, 1, 0] }], "objects": [
      { "shape": "beveledCube", "size": 2, "bevel": 0.3, "parts": { "faces": "wood", "edges": { "texture": "checker" } } },
      { "shape": "mesh", "vertices": [[0, 0, 0], [1, 0, 0], [0, 1, 0]], "triangles": [[0, 1, 2]], "smooth": false }
    ] },
    { "shape": "room", "size": [20, 20, 20] },
    { "model": "models/new/tétra.obj", "transform": [{ "scale": 0.1 }] }
  ],
  "animation": { "frames": 4, "fps": 30, "loop": true },
  "render": { "mode": "depth", "samples": 16, "bounces": 8, "toneMap": "neutral", "ground": true },
  "ascii": { "glyphs": "ramp", "ramp": ".,-~:;=!*#$@", "tint": "red" }
}`;
