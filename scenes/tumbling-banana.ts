// Tumbles a banana in the terminal, by moving it before each frame. Press q to stop.
// Run: node scenes/tumbling-banana.ts
import { banana, play, Scene } from 'meshray';

// The banana bends round the origin, so it is moved to tumble about its own middle.
const fruit = banana({ ridges: 5 });
const { min, max } = fruit.bounds;
fruit.translate([-(min[0] + max[0]) / 2, 0, -(min[2] + max[2]) / 2]);

// An automatic camera would fit only the first pose. This one has room for them all.
const scene = new Scene({ camera: { position: [0, 0, 7], target: [0, 0, 0], fov: 42 } }).add(fruit, {
  name: 'banana',
  parts: { peel: { color: '#ffd83b' }, stem: { color: '#8fa832' }, tip: { color: '#a8702c' } },
});

await play(scene, {
  fps: 60,
  onFrame({ time }) {
    scene.get('banana').transform = [
      { rotate: 90 + 110 * time, axis: 'x' },
      { rotate: 47 * time, axis: 'z' },
    ];
  },
});
