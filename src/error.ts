/** A failure that the user can mend. Its message says where, what and how, and needs no stack trace. */
export class MeshrayError extends Error {
  override name = 'MeshrayError';
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
