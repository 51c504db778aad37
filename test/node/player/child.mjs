// Plays on pipes that pass for a terminal, so that the tests can end a real process in every way with nothing but Node.
import { writeSync } from 'node:fs';
import { play, room, Scene, torus } from 'meshray';

const [ending] = process.argv.slice(2);
Object.assign(process.stdout, { isTTY: true, columns: 80, rows: 24 });
Object.assign(process.stdin, { isTTY: true, setRawMode: (isRaw) => writeSync(2, `raw ${isRaw}\n`) });

function fail() {
  throw new Error('the script broke');
}

const scripts = {
  'slow frame': () => writeSync(2, 'started\n'),
  'error in onFrame': ({ frame }) => frame > 2 && fail(),
  'error elsewhere': ({ frame }) => frame > 2 && setTimeout(fail),
  'process.exit': ({ frame }) => frame > 2 && process.exit(7),
};
const slow = ending === 'slow frame' ? { samples: 65_536, draft: false, glyphs: 'blocks' } : {};
const scene = new Scene().add(torus()).add(room({ size: 12 }));
await play(scene, { color: 'true', turntable: true, onFrame: scripts[ending], ...slow });
