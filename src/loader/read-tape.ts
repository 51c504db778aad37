import { sideTable } from '../cached.js';
import type { Steps } from '../slices.js';
import { arrayTypes, classes, constants, Op, type Tape } from './tape.js';

const CODES_PER_STEP = 4096;

/** Rebuilds the value that `writeTape` was given. */
export function* readTape(tape: Tape): Steps<unknown> {
  const reader = new Reader(tape);
  for (let start = 0; start < tape.code.length; start += CODES_PER_STEP) {
    reader.run(start, Math.min(start + CODES_PER_STEP, tape.code.length));
    yield;
  }
  return reader.stack[0];
}

class Reader {
  readonly stack: unknown[] = [];
  private readonly remembered: unknown[] = [];
  private textLength = 0;

  constructor(private readonly tape: Tape) {}

  run(start: number, end: number): void {
    const { stack } = this;
    const { code } = this.tape;
    for (let at = start; at < end; at += 2) {
      const op: Op = code[at];
      if (op === Op.Remember) this.remembered.push(stack.at(-1));
      else if (op === Op.Annotate) {
        const table = sideTable(stack.pop() as string);
        const entry = stack.pop();
        table.set(stack.at(-1) as object, entry);
      } else stack.push(this.make(op, code[at + 1]));
    }
  }

  private make(op: Op, operand: number): unknown {
    const { stack } = this;
    switch (op) {
      case Op.Constant:
        return constants[operand];
      case Op.Number:
        return operand;
      case Op.String:
        this.textLength += operand;
        return this.tape.text.slice(this.textLength - operand, this.textLength);
      case Op.Array:
        return this.pop(operand);
      case Op.Set:
        return new Set(this.pop(operand));
      case Op.Map: {
        const [items, map] = [this.pop(operand), new Map()];
        for (let i = 0; i < operand; i += 2) map.set(items[i], items[i + 1]);
        return map;
      }
      case Op.Object:
        return toObject(stack.pop() as string[], this.pop(operand));
      case Op.View: {
        const [buffer, offset, length] = this.pop(3) as number[];
        return new arrayTypes[operand](this.tape.buffers[buffer], offset, length);
      }
      case Op.Instance:
        return classes[operand].restore(stack.pop() as never);
      case Op.Thunk: {
        const value = stack.pop();
        return () => value;
      }
      default:
        return this.remembered[operand];
    }
  }

  private pop(count: number): unknown[] {
    return this.stack.splice(this.stack.length - count);
  }
}

function toObject(keys: string[], values: unknown[]): object {
  // A file may give anything that name, and assigning to it would set the prototype.
  if (keys.includes('__proto__')) return Object.fromEntries(keys.map((key, i) => [key, values[i]]));
  const object: Record<string, unknown> = {};
  for (let i = 0; i < keys.length; i++) object[keys[i]] = values[i];
  return object;
}
