// Remakes the pictures in output/ that the README and the docs show.
import { execFileSync } from 'node:child_process';

const commands = [
  'ascii donut --size 58x22 --color true -o output/donut.gif',
  'render beveled-cube',
  'render mirror-room',
  'render banana',
  'render mirror-room --mode path --samples 256 -o output/mirror-room-path.png',
  'render glass-cube',
  'render cornell-box',
];

const run = (...args: string[]) => execFileSync(process.execPath, args, { stdio: 'inherit' });

for (const command of commands) run('dist/cli/main.js', ...command.split(' '));
run('scenes/glazed-donut.ts');
