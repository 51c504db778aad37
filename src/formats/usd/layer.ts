// A layer as three's parser gives it: a spec for each prim, variant and property, by its path.

/** The numbers that a crate file has for them. */
export enum SpecType {
  Attribute = 1,
  Prim = 6,
  Relationship = 8,
  Variant = 10,
}

export enum Specifier {
  Def = 0,
  Over = 1,
  Class = 2,
}

/** A reference or a payload. With no `assetPath` it is to the same layers, and with no `primPath` to the default prim. */
export interface Arc {
  assetPath: string;
  primPath: string;
}

/** Tuples and arrays are flat lists of numbers, and a quaternion's real part is last. */
// biome-ignore lint/suspicious/noExplicitAny: a file may give any key any value, and `runLoader` catches what follows.
export type Fields = Record<string, any>;

export interface Spec {
  specType: number;
  fields: Fields;
}

/** Such as "/car/wheel", "/car/wheel.points" and "/car/{paint=red}/body". */
export type Specs = Record<string, Spec | undefined>;

export const childPath = (parent: string, name: string): string => `${parent === '/' ? '' : parent}/${name}`;
export const parentPath = (path: string): string => path.slice(0, path.lastIndexOf('/')) || '/';
export const lastName = (path: string): string => path.slice(path.lastIndexOf('/') + 1);
