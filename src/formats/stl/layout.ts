/** A binary file's 80 free bytes and its count of facets. */
export const headerSize = 84;
/** A normal, three corners and a 16-bit attribute. */
export const facetSize = 50;
/** Corners are welded this many triangles at a time: enough for tight loops, and few enough to stay in the cache. */
export const batchSize = 256;
