// Remakes the pictures in output/ that the README and the docs show.
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';

/** The bearing block's next revision, with longer slots and its grease nipple to one side. */
const revised = readFileSync('scenes/bearing-block.json', 'utf8')
  .replace('M-49-5', 'M-53-5')
  .replaceAll('h5a', 'h9a')
  .replace('[0, 65.5, 0] }', '[0, 25.5, 0] }, { "rotate": -40, "axis": "z" }, { "translate": [0, 40, 0] }');

const commands = [
  'render glazed-donut',
  'render bearing-block',
  'render bearing-block --view front,top,right,iso --edges --dimensions --size 1200x900 -o output/drawing.png',
  'diff bearing-block - --edges -o output/difference.png',
  'ascii bearing-block --turntable --duration 4 --fps 12 --size 64x24 -o output/terminal-shape.gif',
  'ascii mirror-room --glyphs blocks --size 64x24 -o output/terminal-blocks.png',
  'render beveled-cube',
  'render banana',
  'render mirror-room -o output/mirror-room.jpg',
  'render mirror-room --mode path -o output/mirror-room-path.jpg',
  'render glass-cube -o output/glass-cube.jpg',
  'render cornell-box -o output/cornell-box.jpg',
];

for (const command of commands) {
  const input = command.includes(' - ') ? revised : '';
  execFileSync(process.execPath, ['dist/cli/main.js', ...command.split(' ')], { input, stdio: ['pipe', 1, 2] });
}
