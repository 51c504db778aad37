import * as assemblyscript from 'assemblyscript';

const { ClassPrototype, Enum, PropertyPrototype } = assemblyscript;

/** The typed array through which the host reaches each kind of field. A struct is held by its address. */
const VIEWS: Record<string, [view: string, shift: number]> = {
  bool: ['u8', 0],
  i32: ['i32', 2],
  f32: ['f32', 2],
  f64: ['f64', 3],
  u32: ['u32', 2],
  usize: ['u32', 2],
};

function accessors(name: string, type: string, offset: number): string {
  const at = `this.address + ${offset}`;
  if (type === 'v128') return `  set ${name}(value: ArrayLike<number>) { this.heap.writeVector(${at}, value); }`;
  // A number can't hold one, so these are the kernel's own.
  if (type === 'u64') return '';
  if (!VIEWS[type]) throw new Error(`the host can't reach the field ${name}, of type ${type}: add that type to VIEWS`);
  const [view, shift] = VIEWS[type];
  const cell = `this.heap.${view}[(${at}) >>> ${shift}]`;
  if (type === 'bool') return `  set ${name}(value: boolean) { ${cell} = value ? 1 : 0; }`;
  return `  get ${name}(): number { return ${cell}; }\n  set ${name}(value: number) { ${cell} = value; }`;
}

function describeStruct(prototype: assemblyscript.ClassPrototype, program: assemblyscript.Program): string {
  const struct = program.resolver.resolveClass(prototype, null) as assemblyscript.Class;
  const fields = [...(struct.members?.values() ?? [])]
    .flatMap((member) => (member instanceof PropertyPrototype && member.instance ? [member.instance] : []))
    .map((field) => ({
      name: field.name,
      type: field.type.classReference ? 'usize' : field.type.toString(),
      offset: field.memoryOffset,
    }));
  return [
    `export class ${prototype.name} extends Struct {`,
    `  static readonly size = ${Math.ceil(struct.nextMemoryOffset / 16) * 16};`,
    `  static readonly offsets = ${JSON.stringify(Object.fromEntries(fields.map(({ name, offset }) => [name, offset])))};`,
    ...fields.map(({ name, type, offset }) => accessors(name, type, offset)),
    '}',
  ].join('\n');
}

/** Writes the host's view of the kernel's structs, enums and exported constants, so that each is stated once. */
export function describeLayout(program: assemblyscript.Program, exports: WebAssembly.Exports): string {
  const parts = ["import { Struct } from '../engine/struct.js';"];
  for (const element of program.elementsByName.values()) {
    if (element.internalName.startsWith('~lib/')) continue;
    if (element instanceof ClassPrototype) {
      parts.push(describeStruct(element, program));
    } else if (element instanceof Enum) {
      const values = (element.declaration as assemblyscript.EnumDeclaration).values.map(
        ({ name, initializer }, index) => [name.text, initializer ? Number(initializer.range.toString()) : index],
      );
      parts.push(`export const ${element.name} = ${JSON.stringify(Object.fromEntries(values))} as const;`);
    }
  }
  for (const [name, value] of Object.entries(exports)) {
    if (value instanceof WebAssembly.Global && !name.includes('.'))
      parts.push(`export const ${name} = ${value.value};`);
  }
  return `${parts.join('\n\n')}\n`;
}
