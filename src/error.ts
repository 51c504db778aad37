/** An error in the user's input or files, not a bug. Its message says where, what and how, and needs no stack trace. */
export class MeshrayError extends Error {
  override name = 'MeshrayError';
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
