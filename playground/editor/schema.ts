import type { JSONPath, Node } from 'jsonc-parser';

/** As much of JSON Schema as the scene's uses to say what may be written. */
export interface Schema {
  $ref?: string;
  anyOf?: Schema[];
  oneOf?: Schema[];
  allOf?: Schema[];
  definitions?: Record<string, Schema>;
  type?: string;
  description?: string;
  properties?: Record<string, Schema>;
  additionalProperties?: Schema | boolean;
  required?: string[];
  items?: Schema | Schema[];
  const?: unknown;
  enum?: unknown[];
  examples?: unknown[];
}

export const keysOf = (node?: Node): string[] =>
  node?.type === 'object' ? (node.children ?? []).map(({ children }) => children?.[0].value) : [];

function childOf(node: Node | undefined, step: string | number): Node | undefined {
  return typeof step === 'number'
    ? node?.children?.[step]
    : node?.children?.[keysOf(node).indexOf(step)]?.children?.[1];
}

/** A schema, and all those that it refers to or offers a choice of. */
export function expand(schema: Schema, root: Schema): Schema[] {
  const referred = schema.$ref ? root.definitions?.[schema.$ref.replace('#/definitions/', '')] : undefined;
  const inner = [referred, schema.anyOf, schema.oneOf, schema.allOf].flatMap((some) => some ?? []);
  return [schema, ...inner.flatMap((one) => expand(one, root))];
}

/** The schemas that the value at `path` may follow, given what is written round it. */
export function schemasAt(root: Schema, tree: Node | undefined, path: JSONPath): Schema[] {
  let [schemas, node] = [[root], tree];
  for (const step of path) {
    const inner = narrow(schemas, node, step).flatMap((schema) => stepInto(schema, step) ?? []);
    schemas = inner.flatMap((schema) => expand(schema, root));
    node = childOf(node, step);
  }
  return schemas;
}

/**
 * Keeps the kinds of object that agree with what `node` says. The first key that a kind requires, such as "shape", is
 * the one that tells it from the rest. `editing` is a key to overlook.
 */
export function narrow(schemas: Schema[], node: Node | undefined, editing: string | number): Schema[] {
  const keys = keysOf(node).filter((key) => key !== editing);
  const agreeing = schemas.filter(({ properties, required: [key] = [] }) => {
    const wanted = properties?.[key]?.const;
    return keys.includes(key) && (wanted === undefined || wanted === childOf(node, key)?.value);
  });
  return agreeing.length > 0 ? agreeing : schemas;
}

function stepInto({ properties, additionalProperties, items }: Schema, step: string | number): Schema | undefined {
  if (typeof step === 'number') return Array.isArray(items) ? items[step] : items;
  return properties?.[step] ?? (typeof additionalProperties === 'object' ? additionalProperties : undefined);
}
