// three's own text parser counts tabs, so a file that an editor has touched is lost on it. This one goes by the braces.
import { checkLimit } from '../../limits.js';
import { BinaryParser, type FbxNode } from '../generated/three/fbx.js';
import { Tokens } from '../loaders/text.js';

/** Gives the tree that the same file would have in binary. */
export function parseText(text: string, name: string): FbxNode {
  const tokens = new Tokens(text, name, /;[^\r\n]*/y);
  const { parseSubNode } = BinaryParser.prototype;

  function readValue(): number | string | undefined {
    if (tokens.peek() === '"')
      return (tokens.match(/"[^"]*"/y) ?? tokens.fail('the file is cut short in a string')).slice(1, -1);
    return tokens.number() ?? tokens.match(/[a-z]\w*(?![\w:])/iy);
  }

  function readValues(): (number | string)[] {
    const values: (number | string)[] = [];
    do {
      const value = readValue();
      if (value !== undefined) values.push(value);
      checkLimit('vertices', values.length, 'numbers in one array');
    } while (tokens.accept(','));
    return values;
  }

  function readNode(depth: number): FbxNode {
    checkLimit('nesting', depth, `levels of braces in ${name}`);
    const key = (tokens.match(/\w+:/y) ?? tokens.expected(depth > 1 ? 'a name or "}"' : 'a name')).slice(0, -1);
    const node: FbxNode = Object.create(null);
    if (tokens.accept('*'))
      return Object.assign(node, { name: key, singleProperty: true, propertyList: [readArray()] });
    // An embedded file is base64, in any number of pieces.
    const values = key === 'Content' ? [readValues().join('')] : readValues();
    const [id, label = '', type = ''] = values;
    const hasChildren = tokens.accept('{');
    while (hasChildren && !tokens.accept('}')) parseSubNode(key, node, readNode(depth + 1));
    if (typeof id === 'number') node.id = id;
    // An object's name starts with its class.
    if (label !== '') node.attrName = String(label).replace(/^\w+::/, '');
    if (type !== '') node.attrType = type;
    return Object.assign(node, {
      name: key,
      propertyList: values,
      singleProperty: values.length === 1 && !hasChildren,
    });
  }

  function readArray(): unknown[] {
    const length = tokens.number();
    tokens.expect('{');
    const values = tokens.match(/a:/y) ? readValues() : [];
    tokens.expect('}');
    return values.length === length ? values : tokens.fail(`an array of ${length} numbers has ${values.length}`);
  }

  const tree: FbxNode = Object.create(null);
  while (tokens.peek()) {
    const node = readNode(1);
    tree[node.name] = node;
  }
  return tree;
}
