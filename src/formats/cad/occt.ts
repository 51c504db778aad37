// Open CASCADE tessellates the B-rep, by way of occt-import-js.
import { MeshrayError } from '../../error.js';
import { startOcct } from '../codecs.js';
import type { ModelSource } from '../model-source.js';

export interface OcctNode {
  name: string;
  meshes: number[];
  children: OcctNode[];
}

/** A solid or a shell, already where its assembly puts it. Colours are linear. */
export interface OcctMesh {
  name: string;
  color?: number[];
  /** Each face's run of triangles, inclusive. */
  brep_faces: { first: number; last: number; color: number[] | null }[];
  attributes: { position: { array: number[] }; normal?: { array: number[] } };
  index: { array: number[] };
}

export interface OcctModel {
  success: boolean;
  root: OcctNode;
  meshes: OcctMesh[];
}

const readers = { STEP: 'ReadStepFile', IGES: 'ReadIgesFile' } as const;
type Occt = Record<
  (typeof readers)[keyof typeof readers],
  (bytes: Uint8Array, options: object) => OcctModel | Promise<OcctModel>
>;

/** Chords stray by under a pixel where the model spans 2,000, and even a small hole has 36 sides. */
const fine = { linearDeflection: 0.0004, angularDeflection: 0.35 };
/** For when only the colours are wanted. */
export const coarse = { linearDeflection: 0.02, angularDeflection: 0.5 };

export async function tessellate(
  format: keyof typeof readers,
  bytes: Uint8Array,
  source: ModelSource,
  fineness = fine,
) {
  const { name } = source;
  // It reports a syntax error only by printing it, and then goes on without that entity.
  let complaint: string | undefined;
  const print = (line: string) => {
    complaint ??= /ERR StepFile *: *(?:Undefined Parsing: *)?(.*?)[\s*]*$/.exec(line.slice(0, 300))?.[1];
  };
  // A fresh instance gives its memory back, and can't make one file's mesh depend on those before it.
  const occt = (await startOcct({ print, printErr: print }).catch((error) => {
    throw error instanceof MeshrayError ? new MeshrayError(`${name}: ${error.message}`, { cause: error.cause }) : error;
  })) as Occt;

  let model: OcctModel;
  try {
    model = await occt[readers[format]](bytes, {
      ...fineness,
      linearUnit: 'millimeter',
      linearDeflectionType: 'bounding_box_ratio',
    });
  } catch (cause) {
    if (cause instanceof MeshrayError) throw new MeshrayError(`${name}: ${cause.message}`);
    throw new MeshrayError(`${name}: the ${format} reader gave up. The file is damaged, or too large for it`, {
      cause,
    });
  }
  if (!model.success) {
    throw new MeshrayError(
      `${name}: the ${format} file ${complaint ? `is damaged: ${complaint}` : 'is damaged, or has no shapes'}`,
    );
  }
  if (complaint) source.warn(`${name}: it is damaged, so some of it may be missing: ${complaint}`);
  return model;
}
