import {
  type Completion,
  type CompletionSource,
  insertCompletionText,
  startCompletion,
} from '@codemirror/autocomplete';
import { createScanner, findNodeAtLocation, getLocation, type JSONPath, type Node, parseTree } from 'jsonc-parser';
import { expand, keysOf, narrow, type Schema, schemasAt } from './schema.js';

/** Names that no schema can know, by the key that takes them. Those of `parts` are its keys. */
export type Names = Partial<Record<string, string[]>>;

/** Completes keys and values from the JSON Schema, which is loaded at the first need. */
export function sceneCompletions(names: () => Names): CompletionSource {
  return async ({ state, pos, explicit }) => {
    const text = state.doc.toString();
    const token = tokenAt(text, pos);
    if (token.isInert || (token.from === pos && !explicit)) return null;
    const root = (await import('meshray/scene.schema.json')).default as unknown as Schema;
    // A half-typed word would throw the parser off, so an empty string stands in for it.
    const tidied = `${text.slice(0, token.from)}""${text.slice(token.to)}`;
    const { path, isAtPropertyKey } = getLocation(tidied, token.from + 1);
    const place = { root, tree: parseTree(tidied), path, names: names() };
    const hasColon = /^\s*:/.test(text.slice(token.to));
    const options = isAtPropertyKey ? keyOptions(place, hasColon) : valueOptions(place);
    const isQuoted = text[token.from] === '"' && token.from < pos;
    // What is matched leaves out the quotes, and what is replaced takes them in.
    return {
      from: token.from + Number(isQuoted),
      options: options.map(({ insert, ...option }) => ({
        ...option,
        apply(view) {
          view.dispatch(insertCompletionText(view.state, insert, token.from, token.to));
          if (insert.endsWith(': ')) startCompletion(view);
        },
      })),
    };
  };
}

interface Place {
  root: Schema;
  tree?: Node;
  path: JSONPath;
  names: Names;
}

type Option = Completion & { insert: string };

/** The string or word that the cursor is in or just after, which is empty if there is none. Comments and numbers are inert. */
function tokenAt(text: string, cursor: number): { from: number; to: number; isInert: boolean } {
  const scanner = createScanner(text);
  do scanner.scan();
  while (scanner.getPosition() < cursor);
  const [from, to] = [scanner.getTokenOffset(), scanner.getPosition()];
  const token = text.slice(from, to);
  if (from === cursor || !/^["a-z]/i.test(token)) return { from: cursor, to: cursor, isInert: /^[/\d-]/.test(token) };
  // A string that isn't closed runs on to the end of its line.
  return { from, to: /^".*"$|^\w+$/.test(token) ? to : cursor, isInert: false };
}

function keyOptions({ root, tree, path, names }: Place, hasColon: boolean): Option[] {
  const parent = path.slice(0, -1);
  const node = tree && findNodeAtLocation(tree, parent);
  const schemas = narrow(schemasAt(root, tree, parent), node, '').filter(({ properties }) => properties);
  // Until an object says what kind it is, only the keys that say so are of use.
  const isUndecided = schemas.length > 1 && schemas.every(({ required }) => required);
  const keys = new Map<string, string | undefined>(
    parent.at(-1) === 'parts' ? names.parts?.map((name) => [name, undefined]) : [],
  );
  for (const { properties = {}, required } of schemas) {
    for (const key of (isUndecided && required?.slice(0, 1)) || Object.keys(properties))
      keys.set(key, properties[key].description);
  }
  for (const written of keysOf(node)) keys.delete(written);
  return [...keys].map(([label, info]) => ({ label, info, insert: JSON.stringify(label) + (hasColon ? '' : ': ') }));
}

function valueOptions({ root, tree, path, names }: Place): Option[] {
  const key = String(path.at(-1));
  const material = root.definitions?.material as Schema;
  const schemas = key === 'base' ? expand(material, root) : schemasAt(root, tree, path);
  const values = schemas.flatMap((schema) => [
    ...(schema.type === 'boolean' ? [true, false] : []),
    ...(schema.enum ?? schema.examples ?? (schema.const === undefined ? [] : [schema.const])),
    ...(schema === material ? keysOf(tree && findNodeAtLocation(tree, ['materials'])) : []),
    ...(schema.type === 'string' && Object.hasOwn(names, key) ? (names[key] ?? []) : []),
  ]);
  return [...new Set(values)].map((value) => ({ label: String(value), insert: JSON.stringify(value) }));
}
