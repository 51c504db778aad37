// A link holds a scene's name, text and settings as deflated JSON in its fragment, which no server sees.
import { fromBase64url, toBase64url } from '@exodus/bytes/base64.js';
import * as z from 'zod/mini';
import { createDocument, glyphStyles, modes, type SceneDocument } from './document.js';
import { nameOf, stemOf } from './files.js';

const PREFIX = '#scene=';
/** Before deflating. */
const MAX_BYTES = 1_000_000;

const contentSchema = z.object({
  name: z.string().check(z.maxLength(255)),
  text: z.string(),
  settings: z.partial(
    z.object({
      mode: z.enum(modes),
      glyphs: z.enum(glyphStyles),
      edges: z.boolean(),
      clip: z.union([z.int(), z.literal('none')]),
      variant: z.string(),
    }),
  ),
});

export const isLink = (hash: string): boolean => hash.startsWith(PREFIX);

export async function writeLink({ path, text, settings }: SceneDocument): Promise<string> {
  const content = new Blob([JSON.stringify({ name: nameOf(path), text, settings })]);
  if (content.size > MAX_BYTES) throw new Error('This scene is over 1 MB, too long for a link. Download its JSON.');
  const deflated = await new Response(content.stream().pipeThrough(new CompressionStream('deflate'))).arrayBuffer();
  return new URL(PREFIX + toBase64url(new Uint8Array(deflated)), location.href).href;
}

/** The document has no files, so whatever its text names, there is nothing to read. */
export async function readLink(hash: string): Promise<SceneDocument> {
  try {
    const deflated = new Blob([fromBase64url(hash.slice(PREFIX.length)) as Uint8Array<ArrayBuffer>]);
    const inflated = deflated.stream().pipeThrough(new DecompressionStream('deflate')).pipeThrough(sizeLimit());
    const { name, text, settings } = contentSchema.parse(await new Response(inflated).json());
    return createDocument(`${stemOf(name)}.json`, text, { settings });
  } catch (cause) {
    throw new Error('This link holds no scene that can be read. It may have been cut short.', { cause });
  }
}

/** A short link can inflate a thousandfold. */
function sizeLimit(): TransformStream<Uint8Array, Uint8Array> {
  let size = 0;
  return new TransformStream({
    transform(chunk, controller) {
      size += chunk.length;
      if (size > MAX_BYTES) throw new RangeError('too long');
      controller.enqueue(chunk);
    },
  });
}
