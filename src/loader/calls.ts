// Each end of a loader thread calls functions at the other, by messages.
import { MeshrayError, messageOf } from '../error.js';

export type Message =
  | { id: number; name: string; parameter: unknown }
  | { id: number; result: unknown }
  /** An error loses its class on the way. */
  | { id: number; error: Error; isMeshrayError: boolean };

export type Post = (message: Message, transfer: ArrayBuffer[]) => void;

type Functions<Table> = { [Name in keyof Table]: (parameter: never) => unknown };

const handedOver = new WeakMap<object, ArrayBuffer[]>();

/** Has these buffers of a parameter or a result moved to the other thread, and not copied. */
export function handOver<Value extends object>(value: Value, buffers: ArrayBufferLike[]): Value {
  handedOver.set(value, buffers as ArrayBuffer[]);
  return value;
}

export class Calls<Theirs extends Functions<Theirs>, Ours extends Functions<Ours>> {
  private readonly waiting = new Map<number, { resolve(result: unknown): void; reject(error: unknown): void }>();
  private nextId = 0;

  constructor(
    private readonly post: Post,
    /** What the other end may call. */
    public offered?: Ours,
  ) {}

  call<Name extends keyof Theirs & string>(
    name: Name,
    parameter: Parameters<Theirs[Name]>[0],
  ): Promise<Awaited<ReturnType<Theirs[Name]>>> {
    return new Promise((resolve, reject) => {
      const id = this.nextId++;
      this.post({ id, name, parameter }, handedOver.get(parameter) ?? []);
      this.waiting.set(id, { resolve, reject });
    });
  }

  async receive(message: Message): Promise<void> {
    const { id } = message;
    if (!('name' in message)) {
      const caller = this.waiting.get(id);
      this.waiting.delete(id);
      if ('result' in message) caller?.resolve(message.result);
      else caller?.reject(message.isMeshrayError ? new MeshrayError(message.error.message) : message.error);
      return;
    }
    try {
      const result = await this.offered?.[message.name as keyof Ours](message.parameter as never);
      this.post({ id, result }, handedOver.get(result as object) ?? []);
    } catch (thrown) {
      const isMeshrayError = thrown instanceof MeshrayError;
      // A copy, since a cause may hold what no message can.
      const error = new (thrown instanceof RangeError ? RangeError : Error)(messageOf(thrown));
      if (thrown instanceof Error) error.stack = thrown.stack;
      this.post({ id, error, isMeshrayError }, []);
    }
  }

  /** The other end has gone. */
  close(reason: unknown): void {
    for (const { reject } of this.waiting.values()) reject(reason);
    this.waiting.clear();
  }
}
