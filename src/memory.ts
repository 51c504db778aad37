// What the kernel's heap and the codecs both need to know about the memory of the process.
import { MeshrayError } from './error.js';

/** A limit on virtual memory that is low enough to matter. */
export interface AddressLimit {
  bytes: number;
  /** The most bytes that one WebAssembly memory should reserve. */
  share: number;
  /** Names the limit, and says what to do about it. */
  explanation: string;
}

let limit: AddressLimit | undefined;

/** A platform that can tell calls this before anything loads. */
export function setAddressLimit(found: AddressLimit | undefined): void {
  limit = found;
}

export function addressLimit(): AddressLimit | undefined {
  return limit;
}

export function outOfMemory(cause: string): MeshrayError {
  const advice = 'Use a smaller picture, fewer triangles or fewer renders at once.';
  return new MeshrayError(`out of memory: ${limit?.explanation ?? `${cause}. ${advice}`}`);
}

/**
 * A WebAssembly memory never shrinks, and goes back to the system only when it is collected, which an idle program may
 * never do. A large allocation starts the collector, and costs nothing while its pages are untouched. One that can't
 * succeed makes it finish, too.
 */
export function promptCollection(bytes = 2 ** 28): void {
  try {
    const buffer = new ArrayBuffer(bytes);
    // Sending it nowhere frees it at once, so that it never shows in the program's own figures.
    const { port1 } = new MessageChannel();
    port1.close();
    port1.postMessage(null, [buffer]);
  } catch {
    // The collector has run, in an attempt to make room.
  }
}

/** A timer that doesn't keep the program alive. */
export function inBackground(delay: number, act: () => void): ReturnType<typeof setTimeout> {
  const timer = setTimeout(act, delay);
  (timer as { unref?(): void }).unref?.();
  return timer;
}
