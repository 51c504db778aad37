import type * as z from 'zod/mini';
import { check, type Path, SceneError } from '../../check/check.js';

const sliceLength = 1024;

/**
 * Checks a shape's options. zod copies a list and gathers every error in it, which for an inline mesh can take
 * gigabytes, so a long list is checked a slice at a time and then used as it is.
 */
export function checkOptions(schema: z.ZodMiniObject, given: Record<string, unknown>, path: Path) {
  const lists = Object.entries(given).filter(
    (entry): entry is [string, unknown[]] => Array.isArray(entry[1]) && entry[1].length > sliceLength,
  );
  const heads = Object.fromEntries(lists.map(([key, list]) => [key, list.slice(0, sliceLength)]));
  const options = check(schema, { ...given, ...heads }, path);
  for (const [key, list] of lists) {
    for (let start = sliceLength; start < list.length; start += sliceLength) {
      try {
        check(schema.shape[key], list.slice(start, start + sliceLength));
      } catch (error) {
        if (!(error instanceof SceneError)) throw error;
        const [index, ...inner] = error.path;
        throw new SceneError([...path, key, start + Number(index), ...inner], error.problem);
      }
    }
    options[key] = list;
  }
  return options;
}
