// Waves a flag by moving its vertices for each frame, and saves that as a GIF.
// Run: node scenes/flag.ts
import { cylinder, parametricSurface, Scene, saveAnimation } from 'meshray';

const cloth = parametricSurface((u, v) => [3 * u, 2 * v, 0], { uSegments: 60, vSegments: 40 });
const rest = cloth.clone();
const scene = new Scene({
  background: '#cfe3f5',
  camera: { azimuth: 20, elevation: 10, zoom: 0.9 },
  animation: { frames: 40 },
})
  .add(cloth, { material: { color: 'crimson', roughness: 0.6 } })
  .add(cylinder({ radius: 0.04, height: 3 }), { material: 'steel', transform: [{ translate: [0, 0.55, 0] }] });

await saveAnimation(scene, 'output/flag.gif', {
  width: 320,
  height: 280,
  samples: 4,
  draft: true,
  onFrame({ t }) {
    for (let at = 0; at < rest.vertices.length; at += 3) {
      const [x, y] = rest.vertices.subarray(at);
      cloth.vertices[at + 2] = 0.12 * x * Math.sin(3.5 * x - 1.5 * y - 2 * Math.PI * t);
    }
    // Naming the rest pose lets its BVH be refitted, and not built again.
    cloth.update({ rest });
  },
});
console.log('Saved output/flag.gif');
