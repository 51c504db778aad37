/// <reference path="./draco-decoder.d.ts" />
import type { DecoderModule } from 'draco3dgltf';
import createDecoderModule from 'draco3dgltf/draco_decoder_gltf_nodejs.js';
import { MeshrayError } from '../../error.js';
import { checkLimit } from '../../limits.js';
import { readCodec } from '../codecs.js';
import { restartable } from '../restartable.js';
import { type Accessor, componentTypeOf, type Numbers, toAccessor } from './accessors.js';
import type { Field } from './field.js';

const withDecoder = restartable(async () =>
  createDecoderModule({ wasmBinary: await readCodec('draco'), printErr: () => {} }),
);

/** Decodes a primitive's compressed attributes, by name, and its triangles as "indices". */
export function decodeDraco(primitive: Field, packed: Field, bytes: Uint8Array): Promise<Map<string, Accessor>> {
  return withDecoder((draco) => {
    try {
      return decode(draco, primitive, packed, bytes);
    } catch (error) {
      if (error instanceof MeshrayError) throw error;
      return packed.fail('the compressed data is damaged');
    }
  });
}

function decode(draco: DecoderModule, primitive: Field, packed: Field, bytes: Uint8Array): Map<string, Accessor> {
  const [decoder, buffer, mesh] = [new draco.Decoder(), new draco.DecoderBuffer(), new draco.Mesh()];
  const copyOut = (array: Numbers, write: (address: number, size: number) => unknown) => {
    const address = draco._malloc(array.byteLength);
    const wasWritten = address !== 0 && write(address, array.byteLength);
    new Uint8Array(array.buffer).set(new Uint8Array(draco.HEAPU8.buffer, address, array.byteLength));
    draco._free(address);
    return wasWritten ? array : packed.fail('the compressed data does not match its accessors');
  };
  try {
    buffer.Init(new Int8Array(bytes.buffer, bytes.byteOffset, bytes.length), bytes.length);
    if (!decoder.DecodeBufferToMesh(buffer, mesh).ok()) packed.fail('the compressed data is damaged');
    checkLimit('triangles', mesh.num_faces(), `triangles in ${primitive.location}`);
    checkLimit('vertices', mesh.num_points(), `vertices in ${primitive.location}`);

    const data = copyOut(new Uint32Array(3 * mesh.num_faces()), (address, size) =>
      decoder.GetTrianglesUInt32Array(mesh, size, address),
    );
    const accessors = new Map([['indices', { data, size: 1, count: data.length, field: packed }]]);
    for (const name of Object.keys(packed.get('attributes').value ?? {})) {
      const field = primitive.get('attributes').get(name).follow('accessors');
      const attribute = decoder.GetAttributeByUniqueId(mesh, packed.get('attributes').get(name).integer());
      const size = attribute.num_components();
      const type = componentTypeOf(field);
      const raw = copyOut(new type.Array(size * mesh.num_points()), (address, size) =>
        decoder.GetAttributeDataArrayForAllPoints(mesh, attribute, draco[type.draco], size, address),
      );
      accessors.set(name, toAccessor(field, raw, size));
    }
    return accessors;
  } finally {
    for (const object of [mesh, buffer, decoder]) draco.destroy(object);
  }
}
