/** Measures one triangle after another, reusing its fields so that a loop over millions allocates nothing. */
export class Facet {
  /** The unit normal, or zero if the triangle has no area. */
  x = 0;
  y = 0;
  z = 0;
  area = 0;
  /** The dot product of the two edges that leave each corner. */
  readonly #edgeDots = new Float64Array(3);

  constructor(
    private readonly vertices: Float64Array,
    private readonly triangles: Uint32Array,
  ) {}

  /** Measures the triangle whose indices start at `first`. */
  measure(first: number): void {
    const { vertices, triangles } = this;
    const a = 3 * triangles[first];
    const b = 3 * triangles[first + 1];
    const c = 3 * triangles[first + 2];
    const abX = vertices[b] - vertices[a];
    const abY = vertices[b + 1] - vertices[a + 1];
    const abZ = vertices[b + 2] - vertices[a + 2];
    const acX = vertices[c] - vertices[a];
    const acY = vertices[c + 1] - vertices[a + 1];
    const acZ = vertices[c + 2] - vertices[a + 2];
    const x = abY * acZ - abZ * acY;
    const y = abZ * acX - abX * acZ;
    const z = abX * acY - abY * acX;
    const length = Math.sqrt(x * x + y * y + z * z);
    const scale = length > 0 ? 1 / length : 0;
    this.x = x * scale;
    this.y = y * scale;
    this.z = z * scale;
    this.area = length / 2;

    const between = abX * acX + abY * acY + abZ * acZ;
    this.#edgeDots[0] = between;
    this.#edgeDots[1] = abX * abX + abY * abY + abZ * abZ - between;
    this.#edgeDots[2] = acX * acX + acY * acY + acZ * acZ - between;
  }

  /** The angle at corner 0, 1 or 2, in radians. */
  angle(corner: number): number {
    return Math.atan2(2 * this.area, this.#edgeDots[corner]);
  }
}

/** The unit normal of each triangle, or zero for one with no area. Fills `areas` too, if that is given. */
export function triangleNormals(vertices: Float64Array, triangles: Uint32Array, areas?: Float64Array): Float64Array {
  const normals = new Float64Array(triangles.length);
  const facet = new Facet(vertices, triangles);
  for (let i = 0; i < triangles.length; i += 3) {
    facet.measure(i);
    normals[i] = facet.x;
    normals[i + 1] = facet.y;
    normals[i + 2] = facet.z;
    if (areas) areas[i / 3] = facet.area;
  }
  return normals;
}
