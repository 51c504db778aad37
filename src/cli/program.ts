import { Command } from 'commander';
import { MeshrayError } from '../node/index.js';
import { asciiCommand } from './commands/ascii.js';
import { examplesCommand } from './commands/examples.js';
import { infoCommand } from './commands/info.js';
import { playCommand } from './commands/play.js';
import { renderCommand } from './commands/render.js';
import { kindOf } from './input.js';
import { listExamples, version } from './installation.js';
import { printableLines, reportFailure, setFlags } from './report.js';

const program = new Command('meshray')
  .description('Ray traces scenes and 3D models to pictures, animations and the terminal.')
  .version(version)
  .configureOutput({ outputError: (text, write) => write(printableLines(text)) })
  .hook('preAction', (_, command) => setFlags(command.opts()))
  .addHelpText(
    'after',
    `
An input is a scene file, a model (.obj .stl .ply .gltf .glb), an example's
name, or - for a scene on standard input.

Examples:
  meshray play donut
  meshray render part.stl -o part.png
  meshray examples beveled-cube > my-scene.json
  meshray render --help`,
  );

for (const command of [renderCommand, asciiCommand, playCommand, infoCommand, examplesCommand]) {
  program.addCommand(command().copyInheritedSettings(program));
}

process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  // A reader such as `head` has all that it wants.
  if (error.code !== 'EPIPE') reportFailure(new MeshrayError(`cannot write to standard output: ${error.message}`));
  process.exit();
});
// Losing the progress line is no reason to lose the render.
process.stderr.on('error', () => {});
// Past `ulimit -f` a write should fail with a message, and not end the process in silence.
process.on('SIGXFSZ', () => {});

// "meshray part.stl" is a natural first try.
const [first = ''] = process.argv.slice(2);
if (!program.commands.some((command) => command.name() === first) && (kindOf(first) || listExamples().has(first))) {
  program.showSuggestionAfterError(false).showHelpAfterError('Put render, ascii, play or info before the input.');
}

program.parseAsync().catch(reportFailure);
