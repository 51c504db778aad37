import { MeshrayError } from '../../error.js';

const isNumbers = (value: unknown) => Array.isArray(value) && typeof value[0] === 'number';

/** Each object in the JSON holds its Field under this key, which takes far less room than a Map would. */
const ownField = Symbol();

/** A place in a glTF file's JSON. Each read checks the value's type, and a failure says where it is. */
export class Field {
  constructor(
    readonly value: unknown,
    readonly file: string,
    readonly key: string | number = '',
    private readonly parent?: Field,
  ) {}

  get exists(): boolean {
    return this.value !== undefined && this.value !== null;
  }

  /** The file and the path in it, such as "car.glb: meshes[2].name". */
  get location(): string {
    const { parent, key } = this;
    if (!parent) return `${this.file}:`;
    return parent.location + (typeof key === 'number' ? `[${key}]` : parent.parent ? `.${key}` : ` ${key}`);
  }

  /** An object always gives the same Field, which can therefore key a cache. */
  get(key: string | number): Field {
    if (this.exists && typeof this.value !== 'object') this.expected('an object');
    // A file may name a key, and that one would lead to the prototype that all objects share.
    const value = key === '__proto__' ? undefined : (this.value as Record<string, unknown> | undefined)?.[key];
    if (typeof value !== 'object' || value === null || isNumbers(value)) return new Field(value, this.file, key, this);
    const object = value as { [ownField]?: Field };
    object[ownField] ??= new Field(value, this.file, key, this);
    return object[ownField];
  }

  extension(name: string): Field {
    return this.get('extensions').get(name);
  }

  /** A list that is left out is empty. */
  items(): Field[] {
    if (!this.exists) return [];
    return Array.isArray(this.value) ? this.value.map((_, i) => this.get(i)) : this.expected('a list');
  }

  /** Takes this value as an index into one of the file's top-level lists, such as "accessors". */
  follow(list: string): Field {
    let root: Field = this;
    while (root.parent) root = root.parent;
    const target = root.get(list).get(this.integer());
    if (!target.exists) this.fail(`there is no ${list}[${this.value}]`);
    return typeof target.value === 'object' && !Array.isArray(target.value) ? target : target.expected('an object');
  }

  number(fallback?: number): number {
    const value = this.value ?? fallback;
    return typeof value === 'number' && Math.abs(value) < 3.41e38 ? value : this.expected('a finite number');
  }

  integer(fallback?: number): number {
    const value = this.number(fallback);
    return Number.isInteger(value) && value >= 0 ? value : this.expected('a whole number, 0 or more');
  }

  /** As many numbers as `fallback` has. */
  numbers<T extends readonly number[] | []>(fallback: T): T {
    if (!this.exists) return fallback;
    if (!Array.isArray(this.value)) this.expected('a list');
    if (this.value.length < fallback.length) this.expected(`${fallback.length} numbers`);
    return fallback.map((_, i) => this.get(i).number()) as readonly number[] as T;
  }

  text(fallback?: string): string {
    const value = this.value ?? fallback;
    return typeof value === 'string' ? value : this.expected('text');
  }

  /** Looks this value up in a table. */
  choose<T>(table: Record<string | number, T>, fallback?: string | number): T {
    const key = this.value ?? fallback;
    const isKnown = (typeof key === 'string' || typeof key === 'number') && Object.hasOwn(table, key);
    return isKnown ? table[key] : this.expected(`one of ${Object.keys(table).join(', ')}`);
  }

  expected(what: string): never {
    const { value } = this;
    const found = typeof value === 'object' ? (Array.isArray(value) ? 'a list' : 'an object') : JSON.stringify(value);
    return this.fail(`expected ${what}, but found ${this.exists ? found.slice(0, 40) : 'nothing'}`);
  }

  fail(problem: string): never {
    throw new MeshrayError(`${this.location}${this.parent ? ':' : ''} ${problem}`);
  }
}
