// Writes src/formats/generated/basis.ts: the script of the Basis Universal transcoder, from the build that three.js
// carries. That script makes its bindings with `new Function`, which a page's Content-Security-Policy may forbid. So it
// is run once here, and each function that it makes is written out.
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { codecFiles } from '../src/formats/codecs.js';

const wasmPath = createRequire(import.meta.url).resolve(codecFiles.basis);
const original = readFileSync(wasmPath.replace(/wasm$/, 'js'), 'utf8');

function replace(text: string, pattern: RegExp, replacement: string): string {
  if (!pattern.test(text)) throw new Error(`the Basis transcoder's script has changed: it lacks ${pattern}`);
  return text.replace(pattern, replacement);
}

const edits: [RegExp, string][] = [
  [/newFunc\(Function,/g, 'bindingFor('],
  // It is handed its WebAssembly, so it needs neither Node's files nor a module system.
  [/ENVIRONMENT_IS_NODE=[^;]+/, 'ENVIRONMENT_IS_NODE=false'],
  [/require\("\w+"\)/g, 'undefined'],
  [/if \(typeof exports ===.*/s, ''],
];
const script = edits.reduce((text, [pattern, replacement]) => replace(text, pattern, replacement), original);

/** Each function's source, by its parameters and body. */
const bindings = new Map<string, string>();
function record(parts: string[]) {
  const binding = new Function(...parts);
  bindings.set(parts.join(), String(binding));
  return binding;
}
const basis = await new Function('bindingFor', `${script}; return BASIS;`)(record)({
  wasmBinary: readFileSync(wasmPath),
});
// The bindings that copy bytes in and out are made at their first use.
basis.initializeBasis();
new basis.KTX2File(new Uint8Array(1)).delete();

mkdirSync('src/formats/generated', { recursive: true });
writeFileSync(
  'src/formats/generated/basis.ts',
  `// @ts-nocheck
const bindings = new Map([${[...bindings].map(([key, source]) => `[${JSON.stringify(key)}, ${source}]`).join(',\n')}]);
const bindingFor = (parts) => bindings.get(parts.join());
${script}
export const createBasis: (options: object) => Promise<unknown> = BASIS;
`,
);
