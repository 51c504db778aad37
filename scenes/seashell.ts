// Builds a seashell from a formula, and saves one turn of it as a GIF.
// Run: node scenes/seashell.ts
import { parametricSurface, Scene, saveAnimation } from 'meshray';

const TURNS = 5;

/** A circle that winds down round the y axis, growing at a steady rate as a snail's shell does. */
function shell(u: number, v: number): number[] {
  const along = 2 * Math.PI * TURNS * u;
  const round = 2 * Math.PI * v;
  const size = Math.expm1(2.6 * u) / Math.expm1(2.6);
  const tube = 0.95 + 0.03 * Math.sin(18 * along);
  const reach = size * (0.9 - tube * Math.cos(round));
  return [reach * Math.sin(along), size * (-2.9 - 1.15 * tube * Math.sin(round)), reach * Math.cos(along)];
}

const scene = new Scene({ background: '#10202c', animation: { frames: 40, fps: 20 } }).add(
  parametricSurface(shell, { uSegments: 720, vSegments: 48 }),
  { material: { color: '#f6c9a8', roughness: 0.3 } },
);

// A draft has hard shadows and no occlusion, which is many times quicker.
await saveAnimation(scene, 'output/seashell.gif', {
  turntable: true,
  width: 280,
  height: 280,
  samples: 4,
  draft: true,
});
console.log('Saved output/seashell.gif');
