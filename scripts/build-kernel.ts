// Compiles src/kernel to WebAssembly, and writes the modules in src/**/generated that the host imports.
import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import type { Program } from 'assemblyscript';
import { buildSync } from 'esbuild';
import { compilerFlags } from './kernel-flags.js';
import { kernelTables } from './kernel-tables.js';

const KERNEL_MODULE = 'src/render/generated/embedded/kernel.ts';

function save(path: string, text: string): void {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, text);
}

async function compileKernel(stamp: string): Promise<void> {
  const { default: asc } = await import('assemblyscript/asc');
  const { default: binaryen } = await import('assemblyscript/binaryen');
  const { describeLayout } = await import('./kernel-layout.js');
  const programs: Program[] = [];
  let compiled = new Uint8Array();
  const { error } = await asc.main(['src/kernel/index.ts', '--outFile', 'kernel.wasm', '--debug', ...compilerFlags], {
    stderr: process.stderr,
    writeFile: (_name, contents) => {
      compiled = contents as typeof compiled;
    },
    transforms: [{ afterInitialize: (program: Program) => programs.push(program) } as never],
  });
  if (error) throw error;
  const memory = new WebAssembly.Memory({ initial: 1, maximum: 65536, shared: true });
  const { instance } = await WebAssembly.instantiate(compiled, { env: { memory } });
  save('src/render/generated/layout.ts', describeLayout(programs[0], instance.exports));

  // The kernel is written as many small functions, so it needs far more inlining than the compiler's own presets do.
  const module = binaryen.readBinary(compiled);
  const { Features } = binaryen;
  module.setFeatures(
    Features.SIMD128 |
      Features.Atomics |
      Features.BulkMemory |
      Features.BulkMemoryOpt |
      Features.NontrappingFPToInt |
      Features.SignExt |
      Features.MutableGlobals,
  );
  binaryen.setOptimizeLevel(3);
  binaryen.setShrinkLevel(0);
  binaryen.setDebugInfo(true);
  binaryen.setLowMemoryUnused(true);
  binaryen.setFlexibleInlineMaxSize(140);
  binaryen.setAlwaysInlineMaxSize(60);
  binaryen.setOneCallerInlineMaxSize(300);
  module.optimize();
  module.optimize();
  const base64 = Buffer.from(module.emitBinary()).toString('base64');
  save(KERNEL_MODULE, `${stamp}\nexport default '${base64}' as string;\n`);
}

for (const [path, text] of Object.entries(kernelTables)) save(path, text);
const kernelFiles = readdirSync('src/kernel', { recursive: true, encoding: 'utf8' }).filter((name) =>
  name.endsWith('.ts'),
);
const inputs = [
  ...kernelFiles.sort().map((name) => `src/kernel/${name}`),
  'scripts/build-kernel.ts',
  'scripts/kernel-flags.ts',
  'scripts/kernel-layout.ts',
];
const digest = inputs.reduce((hash, path) => hash.update(readFileSync(path)), createHash('sha256')).digest('hex');
const stamp = `// Built from sources with SHA-256 ${digest}`;
if (!existsSync(KERNEL_MODULE) || !readFileSync(KERNEL_MODULE, 'utf8').startsWith(stamp)) await compileKernel(stamp);

// The worker is embedded as text, like the kernel, so that no bundler has a file to lose.
const worker = buildSync({ entryPoints: ['src/node/worker.ts'], bundle: true, platform: 'node', write: false });
save(
  'src/node/generated/worker.ts',
  `export const workerSource: string = ${JSON.stringify(worker.outputFiles[0].text)};\n`,
);
