// libtess has no types. Its names are those of OpenGL's GLU tessellator.
declare module 'libtess' {
  class GluTesselator {
    gluTessNormal(x: number, y: number, z: number): void;
    gluTessProperty(property: number, value: number | boolean): void;
    gluTessCallback(event: number, callback: (...values: never[]) => unknown): void;
    gluTessBeginPolygon(data: null): void;
    gluTessBeginContour(): void;
    gluTessVertex(coordinates: number[], data: object): void;
    gluTessEndContour(): void;
    gluTessEndPolygon(): void;
  }

  const libtess: {
    GluTesselator: typeof GluTesselator;
    gluEnum: Record<`GLU_TESS_${'WINDING_RULE' | 'BOUNDARY_ONLY' | 'BEGIN' | 'VERTEX' | 'COMBINE'}`, number>;
    windingRule: Record<`GLU_TESS_WINDING_${'ODD' | 'NONZERO' | 'POSITIVE' | 'ABS_GEQ_TWO'}`, number>;
  };
  export default libtess;
}
