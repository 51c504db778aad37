// Turns a beveled cube with mesh.rotate, then saves it as a picture and prints it as text.
// Run: node scenes/turned-cube.ts
import { beveledCube, render, renderAscii, Scene, saveFile, terminalColor, toPng } from 'meshray';

// Each turn moves the vertices, normals and edge vectors together.
const cube = beveledCube({ size: 2, bevel: 0.3 }).rotate(45, 'z').rotate(45, 'x').rotate(30, 'y');

const scene = new Scene({ background: '#14141c' }).add(cube, {
  parts: { faces: 'wood', edges: 'gold', corners: { color: 'crimson', roughness: 0.2 } },
});
const view = { azimuth: 0, elevation: 0 };

await saveFile('output/turned-cube.png', toPng(await render(scene, view)));
console.log(await renderAscii(scene, { ...view, color: terminalColor() }));
console.log('Saved output/turned-cube.png');
