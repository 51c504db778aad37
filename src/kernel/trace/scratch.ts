import { newArray, newStructs } from '../maths/allocate';
import { QUADS, Quad } from './packet';
import { Query } from './query';
import { STACK_BYTES } from './slabs';
import { Stream } from './stream';

/** Threads share all memory, so each has scratch space of its own. Every layer of the kernel adds what it needs. */
@unmanaged
export class TraceScratch {
  stack: usize = newArray<u8>(<i32>STACK_BYTES);
  query: Query = new Query();
  packet: Quad = newStructs<Quad>(QUADS);
  stream: Stream = new Stream();
}
