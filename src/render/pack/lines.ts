import { checkLimit } from '../../limits.js';
import { edgeKinds, findEdges } from '../../mesh/edges.js';
import type { ResolvedSettings } from '../../scene/snapshot.js';
import type { Fields } from '../engine/struct.js';
import * as kernel from '../generated/layout.js';
import type { NormalizedInstance } from './normalize.js';
import type { Packing } from './packing.js';

const EDGES_PER_RUN = 1024;
/** A wireframe's lines, beside those of `edges`. */
const WIRE_WIDTH = 0.5;

/** Orders the drawing of every instance's lines. `first` is the address of the packed instances. */
export function packLines(
  { arena, lease, pendingJobs }: Packing,
  render: kernel.Render,
  instances: readonly NormalizedInstance[],
  first: number,
  { edges, wireframe, lineWidth }: ResolvedSettings,
): void {
  const triangles = instances.reduce((sum, { mesh }) => sum + (mesh.isPointCloud ? 0 : mesh.triangles.length / 3), 0);
  checkLimit('outlinedTriangles', triangles, 'placed triangles to draw the edges of');
  const { Border, Crease, Smooth, Wire } = kernel.EdgeKind;
  const runs: Fields<kernel.EdgeRun>[] = [];
  for (const [index, { mesh, rest }] of instances.entries()) {
    if (mesh.isPointCloud) continue;
    // Every pose has the creases of the rest pose, so they are found once and don't flicker.
    const lists = lease.get(rest ?? mesh, 'edges', (home) => {
      const found = findEdges(rest ?? mesh);
      return edgeKinds.map((kind) => ({ address: home.copy(found[kind]), count: found[kind].length / 4 }));
    });
    const instance = first + index * kernel.Instance.size;
    const add = ({ address, count }: (typeof lists)[number], kind: number, width: number): void => {
      for (let done = 0; done < count; done += EDGES_PER_RUN) {
        const some = { edges: address + done * kernel.Edge.size, count: Math.min(EDGES_PER_RUN, count - done) };
        runs.push({ render: render.address, instance, kind, width, ...some });
      }
    };
    const [border, crease, smooth, flat] = lists;
    if (wireframe) for (const list of lists) add(list, Wire, lineWidth * WIRE_WIDTH);
    if (!edges) continue;
    add(border, Border, lineWidth);
    add(crease, Crease, lineWidth);
    add(smooth, Smooth, lineWidth);
    if (rest) add(flat, Smooth, lineWidth);
  }
  const subject = arena.createArray(kernel.EdgeRun, runs);
  pendingJobs.push({ kind: kernel.JobKind.DrawEdges, subject, count: runs.length });
}
