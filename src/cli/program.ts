import { Command } from 'commander';
import { MeshrayError } from '../node/index.js';
import { listExamples, version } from './installation.js';
import { kindOf } from './kind-of.js';
import { failureStatus, printableLines, reportFailure, setFlags } from './report.js';

const commands: Record<string, () => Promise<Command>> = {
  render: async () => (await import('./commands/render.js')).renderCommand(),
  ascii: async () => (await import('./commands/ascii.js')).asciiCommand(),
  play: async () => (await import('./commands/play.js')).playCommand(),
  diff: async () => (await import('./commands/diff.js')).diffCommand(),
  info: async () => (await import('./commands/info.js')).infoCommand(),
  examples: async () => (await import('./commands/examples.js')).examplesCommand(),
};

const program = new Command('meshray')
  .description('Ray traces scenes and 3D models to pictures, animations and the terminal.')
  .version(version)
  .configureOutput({ outputError: (text, write) => write(printableLines(text)) })
  .exitOverride(({ exitCode }) => process.exit(exitCode && failureStatus))
  .hook('preAction', (_, command) => setFlags(command.opts()))
  .addHelpText(
    'after',
    `
An input is a scene file, a model (.obj .stl .ply .gltf .glb .3mf .step .iges
.fbx .dae .usd .usdz, also in a .zip or .gz), an example's name, or - for
standard input.

Examples:
  meshray play donut
  meshray render part.stl -o part.png
  meshray examples beveled-cube > my-scene.json
  meshray render --help`,
  );

process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  // A reader such as `head` has all that it wants.
  if (error.code !== 'EPIPE') reportFailure(new MeshrayError(`cannot write to standard output: ${error.message}`));
  process.exit();
});
// Losing the progress line is no reason to lose the render.
process.stderr.on('error', () => {});
// Past `ulimit -f` a write should fail with a message, and not end the process in silence.
process.on('SIGXFSZ', () => {});

async function run([first = '']: string[]): Promise<void> {
  const isCommand = Object.hasOwn(commands, first);
  // Compiling takes longer than drawing a first frame, so a command loads no other's code.
  for (const name of isCommand ? [first] : Object.keys(commands)) {
    program.addCommand((await commands[name]()).copyInheritedSettings(program));
  }
  // "meshray part.stl" is a natural first try.
  if (!isCommand && (kindOf(first) || listExamples().has(first))) {
    program.showSuggestionAfterError(false).showHelpAfterError('Put render, ascii, play or info before the input.');
  }
  await program.parseAsync();
}

run(process.argv.slice(2)).catch(reportFailure);
