import * as z from 'zod/mini';

export const between = (min: number, max: number) => z.number().check(z.gte(min), z.lte(max));
export const count = (min: number, max: number) => z.int().check(z.gte(min), z.lte(max));

/** Far past any real scene, yet small enough that float32 can hold the product of two. */
export const largest = 1e18;
export const number = between(-largest, largest);
export const positive = z.number().check(z.gt(0), z.lte(largest));
export const nonNegative = between(0, largest);
export const fraction = between(0, 1);
