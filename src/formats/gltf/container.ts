import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import { MeshrayError } from '../../error.js';
import { hasText, viewOf } from '../bytes.js';
import { isBinary } from '../signatures.js';
import { canDoWithout } from './extensions.js';
import { Field } from './field.js';

const headerSize = 12;
const wrongVersion = (version: string | number) =>
  `this is glTF ${version}, and only glTF 2 is read. Export or convert the model to that version`;

/** Opens a .gltf or .glb file, and checks that it is one that can be drawn. */
export function openContainer(bytes: Uint8Array, name: string): { root: Field; binary?: Uint8Array } {
  const { json, binary } = hasText(bytes, 'glTF') ? splitChunks(bytes, name) : { json: bytes, binary: undefined };
  const root = new Field(parseJson(json, name), name);
  const version = root.get('asset').get('version');
  if (!version.exists) root.fail('not a glTF model: it has no asset.version');
  // glTF 1 files may give it as a number.
  const number = typeof version.value === 'number' ? String(version.value) : version.text();
  if (!/^2(\.|$)/.test(number)) root.fail(wrongVersion(number.slice(0, 20)));
  const needed = root.get('asset').get('minVersion');
  if (needed.text('2.0') !== '2.0')
    needed.fail(`it needs glTF ${needed.text()}, and meshray reads 2.0. Export it as that`);
  for (const extension of root.get('extensionsRequired').items()) {
    if (canDoWithout(extension.text())) continue;
    root.fail(`it requires the extension ${extension.text()}, which meshray lacks. Export it without that`);
  }
  return { root, binary };
}

function splitChunks(bytes: Uint8Array, name: string): { json: Uint8Array; binary?: Uint8Array } {
  const view = viewOf(bytes);
  const need = (end: number) => {
    if (end > bytes.length) throw new MeshrayError(`${name}: the file is cut short at byte ${bytes.length} of ${end}`);
  };
  const chunkAt = (start: number) => {
    need(start + 8);
    const end = start + 8 + view.getUint32(start, true);
    need(end);
    return bytes.subarray(start + 8, end);
  };
  need(headerSize);
  const version = view.getUint32(4, true);
  if (version !== 2) throw new MeshrayError(`${name}: ${wrongVersion(version)}`);
  need(view.getUint32(8, true));
  const json = chunkAt(headerSize);
  const second = headerSize + 8 + json.length;
  return { json, binary: hasText(bytes, 'BIN\0', second + 4) ? chunkAt(second) : undefined };
}

function parseJson(bytes: Uint8Array, name: string): unknown {
  let text = '';
  try {
    text = legacyHookDecode(bytes);
    return JSON.parse(text);
  } catch (cause) {
    if (isBinary(bytes)) throw new MeshrayError(`${name}: not a glTF model: it has binary data where JSON should be`);
    // The engine quotes the text round the error, which may be binary.
    const message = (cause as Error).message.replace(/ '(?=.*([^\P{Cc}\s]|\uFFFD)).*/su, '');
    const position = /end of JSON/.test(message) ? text.length : Number(/position (\d+)/.exec(message)?.[1]);
    const line = position >= 0 ? `:${text.slice(0, position).split('\n').length}` : '';
    const problem = position >= text.trimEnd().length ? 'the file is cut short' : `not valid JSON: ${message}`;
    throw new MeshrayError(`${name}${line}: ${problem}`, { cause });
  }
}
