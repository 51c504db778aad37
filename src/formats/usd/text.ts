// three's own text parser goes by lines, and passes over variants and damage alike. This one follows the grammar.
import { checkLimit } from '../../limits.js';
import { Tokens } from '../loaders/text.js';
import { type Arc, childPath, type Fields, parentPath, Specifier, type Specs, SpecType } from './layer.js';

const word = /[\p{L}_][\p{L}\p{N}_:.]*/uy;
const string = /"""[\s\S]*?"""|'''[\s\S]*?'''|"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'/y;
const specifiers = new Map([
  ['def', Specifier.Def],
  ['over', Specifier.Over],
  ['class', Specifier.Class],
]);
const qualifier = /^(custom|uniform|varying|config|add|append|prepend|delete|reorder)$/;
/** Where a crate file's names for metadata differ. */
const fieldNames = new Map([
  ['variants', 'variantSelection'],
  ['inherits', 'inheritPaths'],
]);

/** Gives the specs that the same layer would have in binary. */
export function parseUsda(text: string, name: string): Specs {
  return new Parser(text, name).parse();
}

class Parser extends Tokens {
  private readonly specs: Specs = Object.create(null);
  private depth = 0;

  constructor(text: string, name: string) {
    super(text, name, /(#|\/\/)[^\r\n]*|\/\*[\s\S]*?(\*\/|$)|;/y);
  }

  parse(): Specs {
    this.readMetadata(this.fieldsAt('/', SpecType.Prim), '/');
    while (this.peek()) this.readStatement('/');
    return this.specs;
  }

  private fieldsAt(path: string, specType: SpecType): Fields {
    this.specs[path] ??= { specType, fields: Object.create(null) };
    return this.specs[path].fields;
  }

  /** Reads items up to `close`, with or without commas between them. */
  private each(close: string, readItem: () => void): void {
    checkLimit('nesting', ++this.depth, `levels of brackets in ${this.name}`);
    while (!this.accept(close)) {
      readItem();
      this.accept(',');
    }
    this.depth--;
  }

  private readWord(what: string): string {
    return this.match(word) ?? this.expected(what);
  }

  private readString(): string | undefined {
    return this.match(string)
      ?.replace(/^("""|'''|.)(.*)\1$/s, '$2')
      .replace(/\\(["'\\])/g, '$1');
  }

  private readName(): string {
    const name = this.readString() ?? this.expected('a name in quotes');
    return /^[^/{}=]+$/.test(name) ? name : this.fail('a name must not be empty, or hold "/", "=" or braces');
  }

  private readStatement(path: string): void {
    let keyword = this.readWord(path === '/' ? 'a prim' : 'a prim, a property or "}"');
    const specifier = specifiers.get(keyword);
    if (specifier !== undefined) {
      const typeName = this.match(word);
      const child = childPath(path, this.readName());
      this.readBody(child, Object.assign(this.fieldsAt(child, SpecType.Prim), { specifier, typeName }));
    } else if (keyword === 'variantSet') {
      const set = this.readName();
      this.expect('=');
      this.expect('{');
      this.each('}', () => {
        const variant = childPath(path, `{${set}=${this.readName()}}`);
        this.readBody(variant, this.fieldsAt(variant, SpecType.Variant));
      });
    } else {
      const isDropped = keyword === 'delete' || keyword === 'reorder';
      while (qualifier.test(keyword)) keyword = this.readWord('a type');
      this.readProperty(path, keyword + (this.match(/\[\s*\]/y) ? '[]' : ''), isDropped);
    }
  }

  private readBody(path: string, fields: Fields): void {
    this.readMetadata(fields, path);
    this.expect('{');
    this.each('}', () => this.readStatement(path));
  }

  private readProperty(path: string, typeName: string, isDropped: boolean): void {
    // "reorder nameChildren" has no type.
    const [name, suffix] = (this.peek() === '=' && isDropped ? '' : this.readWord("a property's name")).split('.');
    const isRelationship = typeName === 'rel';
    const fields = isDropped
      ? {}
      : this.fieldsAt(`${path}.${name}`, isRelationship ? SpecType.Relationship : SpecType.Attribute);
    fields.typeName = typeName;
    if (this.accept('=')) {
      if (suffix === 'timeSamples') fields.timeSamples = this.readSamples(path, typeName);
      else if (suffix === 'spline') this.match(/\{(?:[^{}]|\{[^{}]*\})*\}/y) ?? this.expected('a spline');
      else if (isRelationship || suffix === 'connect') {
        const paths = (this.readList(path) as Arc[]).map(({ primPath }) => primPath);
        fields[isRelationship ? 'targetPaths' : 'connectionPaths'] = paths;
      } else fields.default = this.readTyped(path, typeName);
    }
    this.readMetadata(fields, path);
  }

  private readSamples(path: string, typeName: string): { times: number[]; values: unknown[] } {
    const samples: [number, unknown][] = [];
    this.expect('{');
    this.each('}', () => {
      const time = this.number() ?? this.expected('a time');
      this.expect(':');
      samples.push([time, this.readTyped(path, typeName)]);
    });
    samples.sort(([a], [b]) => a - b);
    return { times: samples.map(([time]) => time), values: samples.map(([, value]) => value) };
  }

  private readMetadata(fields: Fields, path: string): void {
    if (!this.accept('(')) return;
    this.each(')', () => {
      if (this.readString() !== undefined) return;
      const first = this.readWord('metadata or ")"');
      const key = qualifier.test(first) && this.peek() !== '=' ? this.readWord('a name') : first;
      const field = fieldNames.get(key) ?? key;
      this.expect('=');
      if (!/^(references|payload|subLayers|inherits|specializes)$/.test(key)) fields[field] = this.readValue(path);
      else {
        const arcs = this.readList(path, true) as Arc[];
        const items = arcs.map((arc) => (/^(references|payload)$/.test(key) ? arc : arc.assetPath || arc.primPath));
        const before = fields[field] ?? [];
        if (first !== 'delete' && first !== 'reorder')
          fields[field] = first === 'prepend' ? [...items, ...before] : [...before, ...items];
      }
    });
  }

  private readTyped(path: string, typeName: string): unknown {
    const value = this.readValue(path);
    if (typeName === 'asset') return (value as Arc | null)?.assetPath ?? value;
    // Text has a quaternion's real part first.
    return /^quat/.test(typeName) && Array.isArray(value)
      ? value.map((_, at) => value[at - (at % 4) + ((at + 1) % 4)])
      : value;
  }

  private readValue(path: string): unknown {
    const isList = this.peek() === '(' || this.peek() === '[';
    return isList ? this.readList(path) : this.readSingle(path);
  }

  /** Adds a value to `values`, or all that are in its brackets. An arc may have a time offset after it. */
  private readList(path: string, areArcs = false, values: unknown[] = []): unknown[] {
    const close = this.accept('(') ? ')' : this.accept('[') ? ']' : undefined;
    if (close) this.each(close, () => this.readList(path, areArcs, values));
    else {
      const value = this.readSingle(path);
      if (value !== null) values.push(value);
      if (areArcs) this.readMetadata({}, path);
      checkLimit('vertices', values.length, 'numbers in one array');
    }
    return values;
  }

  private readSingle(path: string): unknown {
    const simple = this.number() ?? this.readString();
    if (simple !== undefined) return simple;
    if (this.accept('{')) return this.readDictionary(path);
    const asset = this.match(/@@@.*?@@@|@[^@\n]*@/y)?.replace(/^(@@@|@)(.*)\1$/, '$2');
    const target = this.match(/<[^>\n]*>/y)?.slice(1, -1);
    if (asset !== undefined || target !== undefined)
      return { assetPath: asset ?? '', primPath: toAbsolute(target ?? '', path) };
    const name = this.readWord('a value');
    return name === 'None' ? null : /^(true|false)$/.test(name) ? name === 'true' : name;
  }

  private readDictionary(path: string): Fields {
    const entries: Fields = Object.create(null);
    this.each('}', () => {
      // Relocations are pairs of paths.
      if (this.match(/<[^>]*>\s*:\s*<[^>]*>/y)) return;
      this.readWord('a type or "}"');
      this.match(/\[\s*\]/y);
      const key = this.readString() ?? this.readWord('a key');
      this.expect('=');
      entries[key] = this.readValue(path);
    });
    return entries;
  }
}

/** A path may start from the prim that it is written in. */
function toAbsolute(target: string, prim: string): string {
  if (target === '' || target.startsWith('/')) return target;
  const step = (path: string, name: string) =>
    name === '..' ? parentPath(path) : name === '.' ? path : name.startsWith('.') ? path + name : childPath(path, name);
  return target.split('/').reduce(step, prim.replace(/\/\{[^}]*\}/g, ''));
}
