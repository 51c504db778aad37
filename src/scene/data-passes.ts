/**
 * What the option `passes` may ask for: exact values of the first surface at each pixel's centre, top row first. Each
 * has an array in the kernel's `DataPasses`.
 */
export const dataPasses = {
  /** The distance along the view's axis, in the scene's units. */
  depth: { channels: 1, miss: Infinity },
  /** The unit shading normal in the world's axes, on the side that faces the camera. */
  normal: { channels: 3, miss: 0 },
  /** The linear base colour, with its texture and vertex colours. */
  albedo: { channels: 3, miss: 0 },
  /** The number of the placed mesh, from 1. */
  id: { channels: 1, miss: 0 },
} as const;

export type PassName = keyof typeof dataPasses;
export const passNames = Object.keys(dataPasses) as PassName[];

export type DataPasses = {
  -readonly [Name in keyof typeof dataPasses]?: Name extends 'id' ? Uint32Array : Float32Array;
};
