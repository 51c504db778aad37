// The straight skeleton of Aichholzer and Aurenhammer (1995), stopped at a given time. Every edge of a region moves inward
// at unit speed, and what it sweeps is its face of a roof. An edge event removes an edge that has shrunk to nothing, and
// a split event cuts an edge where a reflex vertex runs into it. Events must not coincide: the caller sees to that.
import { getOrMake } from '../../cached.js';
import { around, cross, distance, dot, type Loop, leftNormal, minus, type Point, plus } from './polygon.js';

/** A point of the roof. Its height is the time at which the wavefront passed it. */
export interface RoofPoint extends Point {
  height: number;
}

/** An edge of the region, and the face that it sweeps. */
export interface Face {
  normal: Point;
  /** The edge's first point. */
  start: RoofPoint;
  length: number;
  /** Leads from each corner of the face to the next, anticlockwise. */
  arcs: Map<RoofPoint, RoofPoint>;
}

/** A corner of the wavefront, between the edges that sweep `before` and `after`. */
class Vertex {
  readonly velocity: Point;
  isReflex: boolean;
  previous: Vertex = this;
  next: Vertex = this;

  constructor(
    readonly start: RoofPoint,
    readonly before: Face,
    readonly after: Face,
  ) {
    const [a, b] = [before.normal, after.normal];
    const [cosine, sine] = [dot(a, b), cross(a, b)];
    // Both solve a · v = b · v = 1, and each is well conditioned where the other isn't.
    this.velocity =
      cosine > 0
        ? { x: (a.x + b.x) / (1 + cosine), y: (a.y + b.y) / (1 + cosine) }
        : { x: (b.y - a.y) / sine, y: (a.x - b.x) / sine };
    this.isReflex = sine < 0;
  }

  at(time: number): RoofPoint {
    const { start, velocity } = this;
    const age = time - start.height;
    return { x: start.x + age * velocity.x, y: start.y + age * velocity.y, height: time };
  }
}

/** An edge event has the vertex that followed `vertex` when it was foreseen, and a split event the face that is hit. */
type Event = { time: number; vertex: Vertex } & ({ next: Vertex } | { face: Face });

/** A sharper notch is squared off, as by a mitre limit. So no reflex vertex is faster than this. */
const maxReflexSpeed = 2;
const minReflexCosine = 2 / maxReflexSpeed ** 2 - 1;
const maxSteps = 128;

export class Wavefront {
  /** For each loop, the face of each edge. */
  readonly edgeFaces: Face[][];
  /** The faces that square off notches. Each starts as a point. */
  readonly notchFaces: Face[] = [];
  private readonly vertices = new Set<Vertex>();
  /** The first vertex of each stretch of a face's edge that is still moving. */
  private readonly stretches = new Map<Face, Set<Vertex>>();
  /** Those of this step, latest first. */
  private events: Event[] = [];
  private time = 0;
  private stepEnd = 0;
  private facesNear: (point: Point) => Iterable<Face> = () => [];

  constructor(loops: readonly RoofPoint[][]) {
    this.edgeFaces = loops.map((loop) => this.addLoop(loop));
  }

  /** Runs until `height`, and gives the loops that are left then. */
  advanceTo(height: number): RoofPoint[][] {
    // Within a short step, a vertex can meet only the few edges near it.
    while (this.time < height && this.vertices.size > 0) {
      const edges = [...this.vertices].map((vertex) => [vertex.at(this.time), vertex.next.at(this.time)]);
      const meanLength = edges.reduce((sum, [a, b]) => sum + distance(a, b), 0) / edges.length;
      const step = Math.max(meanLength / 4, height / maxSteps) || height;
      this.stepEnd = Math.min(height, this.time + step);
      this.indexEdges(edges, 4 * maxReflexSpeed * step);
      for (const vertex of this.vertices) this.foresee(vertex);
      for (let event = this.events.pop(); event; event = this.events.pop()) {
        if (!this.vertices.has(event.vertex)) continue;
        this.time = event.time;
        if ('face' in event) this.split(event.vertex, event.face);
        else if (event.vertex.next === event.next) this.collapse(event.vertex, event.next);
      }
      this.time = this.stepEnd;
    }
    return this.stop(height);
  }

  private addLoop(loop: RoofPoint[]): Face[] {
    const faces = loop.map((start, i): Face => {
      const end = around(loop, i + 1);
      return { normal: leftNormal(start, end), start, length: distance(start, end), arcs: new Map([[start, end]]) };
    });
    const vertices = faces.flatMap((after, i) => {
      const [before, { start }] = [around(faces, i - 1), after];
      const [a, b] = [before.normal, after.normal];
      if (cross(a, b) >= 0 || dot(a, b) >= minReflexCosine) return [this.add(start, before, after)];
      const notch: Face = { normal: leftNormal(a, b), start, length: 0, arcs: new Map() };
      this.notchFaces.push(notch);
      return [this.add(start, before, notch), this.add(start, notch, after)];
    });
    for (const [i, vertex] of vertices.entries()) link(vertex, around(vertices, i + 1));
    return faces;
  }

  private add(start: RoofPoint, before: Face, after: Face): Vertex {
    const vertex = new Vertex(start, before, after);
    this.vertices.add(vertex);
    getOrMake(this.stretches, after, () => new Set()).add(vertex);
    return vertex;
  }

  private remove(vertex: Vertex, end: RoofPoint): void {
    vertex.before.arcs.set(vertex.start, end);
    vertex.after.arcs.set(end, vertex.start);
    this.vertices.delete(vertex);
    this.stretches.get(vertex.after)?.delete(vertex);
  }

  /** Files each vertex's edge in a grid, so that `facesNear` finds all within half a cell of a point. */
  private indexEdges(edges: Loop[], cellSize: number): void {
    const cells = new Map<number, Face[]>();
    const keyOf = ({ x, y }: Point) => Math.floor(x / cellSize) * 0x8000 + Math.floor(y / cellSize);
    for (const [index, { after }] of [...this.vertices].entries()) {
      const [a, b] = edges[index];
      const samples = Math.ceil(distance(a, b) / cellSize);
      // An edge that has run off to infinity belongs to a roof that the caller will refuse.
      if (!(samples <= 4 * edges.length)) continue;
      for (let i = 0; i <= samples; i++) {
        getOrMake(cells, keyOf(plus(a, minus(b, a), i / (samples || 1))), () => []).push(after);
      }
    }
    this.facesNear = (point) => {
      const [key, faces] = [keyOf(point), new Set<Face>()];
      for (let column = key - 0x8000; column <= key + 0x8000; column += 0x8000) {
        for (let cell = column - 1; cell <= column + 1; cell++)
          for (const face of cells.get(cell) ?? []) faces.add(face);
      }
      return faces;
    };
  }

  private foresee(vertex: Vertex): void {
    this.foreseeCollapse(vertex);
    if (!vertex.isReflex) return;
    const place = vertex.at(this.time);
    for (const face of this.facesNear(place)) {
      if (face === vertex.before || face === vertex.after) continue;
      const gap = dot(face.normal, minus(place, face.start)) - this.time;
      const closingSpeed = 1 - dot(face.normal, vertex.velocity);
      const time = this.time + gap / closingSpeed;
      if (gap <= 0 || closingSpeed <= 0 || time > this.stepEnd) continue;
      // An edge's ends move along it no faster than this, so most lines are hit too far from theirs to matter.
      const along = cross(minus(vertex.at(time), face.start), face.normal);
      const growth = maxReflexSpeed * time;
      if (along >= -growth && along <= face.length + growth) this.schedule({ time, vertex, face });
    }
  }

  private foreseeCollapse(vertex: Vertex): void {
    const { next, after } = vertex;
    const shrinkingSpeed = cross(minus(vertex.velocity, next.velocity), after.normal);
    if (!(shrinkingSpeed > 0)) return;
    const length = cross(minus(next.at(this.time), vertex.at(this.time)), after.normal);
    const time = this.time + Math.max(0, length) / shrinkingSpeed;
    if (time <= this.stepEnd) this.schedule({ time, vertex, next });
  }

  private schedule(event: Event): void {
    let [low, high] = [0, this.events.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (this.events[middle].time > event.time) low = middle + 1;
      else high = middle;
    }
    this.events.splice(low, 0, event);
  }

  private collapse(first: Vertex, second: Vertex): void {
    const [{ previous }, { next }] = [first, second];
    // Between edges that are nearly parallel a vertex is so fast that its place is vague.
    const isFirstSlower = dot(first.velocity, first.velocity) < dot(second.velocity, second.velocity);
    const point = (isFirstSlower ? first : second).at(this.time);
    this.remove(first, point);
    this.remove(second, point);
    if (previous === next) this.remove(next, point);
    else this.insert(point, previous, next, first.isReflex || second.isReflex);
  }

  private split(vertex: Vertex, face: Face): void {
    const point = vertex.at(this.time);
    const { previous, next } = vertex;
    for (const left of this.stretches.get(face) ?? []) {
      const right = left.next;
      // Reaching the edge beyond a neighbour is that neighbour's edge event.
      if (left === next || right === previous) continue;
      const offsetOf = (end: Vertex) => cross(minus(end.at(this.time), point), face.normal);
      if (offsetOf(left) > 0 || offsetOf(right) < 0) continue;
      this.remove(vertex, point);
      this.insert(point, previous, right, false);
      this.insert(point, left, next, false);
      return;
    }
  }

  /** No event adds to the reflex vertices. Holding rounding errors to that bounds the number of splits. */
  private insert(point: RoofPoint, previous: Vertex, next: Vertex, mayBeReflex: boolean): void {
    const vertex = this.add(point, previous.after, next.before);
    vertex.isReflex &&= mayBeReflex;
    link(previous, vertex);
    link(vertex, next);
    this.foreseeCollapse(previous);
    this.foresee(vertex);
  }

  private stop(height: number): RoofPoint[][] {
    const loops: RoofPoint[][] = [];
    for (const first of this.vertices) {
      const vertices = [first];
      for (let vertex = first.next; vertex !== first; vertex = vertex.next) vertices.push(vertex);
      const loop = vertices.map((vertex) => vertex.at(height));
      for (const [i, vertex] of vertices.entries()) {
        this.remove(vertex, loop[i]);
        vertex.after.arcs.set(around(loop, i + 1), loop[i]);
      }
      loops.push(loop);
    }
    return loops;
  }
}

function link(first: Vertex, second: Vertex): void {
  first.next = second;
  second.previous = first;
}
