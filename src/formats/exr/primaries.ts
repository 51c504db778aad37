import { mat3, vec3 } from 'gl-matrix';

/** x and y of red, green, blue and white. sRGB has these, and so has an EXR that doesn't say. */
const REC_709 = [0.64, 0.33, 0.3, 0.6, 0.15, 0.06, 0.3127, 0.329];

const xyzOf = (x: number, y: number) => [x, y, 1 - x - y];
const columnsOf = (xy: number[]) => [0, 2, 4].flatMap((at) => xyzOf(xy[at], xy[at + 1]));
const blank = () => new Float64Array(9);

/** From RGB to CIE XYZ: each primary is scaled so that together they make white. */
function toXyz(xy: number[]): mat3 | undefined {
  const columns = columnsOf(xy);
  const inverse = mat3.invert(blank(), columns);
  if (!inverse) return undefined;
  const scales = vec3.transformMat3(
    [0, 0, 0],
    xyzOf(xy[6], xy[7]).map((value) => value / xy[7]),
    inverse,
  );
  return columns.map((value, index) => value * scales[Math.floor(index / 3)]);
}

/** The matrix from a file's primaries to sRGB's, which keeps white white. There is none if they are sRGB's, or no primaries at all. */
export function toSrgbPrimaries(chromaticities: number[] = REC_709): number[] | undefined {
  if (chromaticities.every((value, index) => Math.abs(value - REC_709[index]) < 1e-3)) return undefined;
  const own = toXyz(chromaticities);
  if (!own) return undefined;
  const matrix = mat3.multiply(blank(), mat3.invert(blank(), toXyz(REC_709) as mat3) as mat3, own);
  const white = vec3.transformMat3([0, 0, 0], [1, 1, 1], matrix);
  const balanced = Array.from(matrix, (value, index) => value / white[index % 3]);
  return balanced.every(Number.isFinite) ? balanced : undefined;
}
