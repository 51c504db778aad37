// Where three's reading of FBX animation is wrong or slow.
import { sampleChannel } from '../../scene/animation/rig/sample-channel.js';
import { AnimationParser, type FbxNode } from '../generated/three/fbx.js';
import { subdivideTurns } from '../loaders/turns.js';
import type { Graph } from './graph.js';
import { isAnimated } from './prepare.js';

interface Curve {
  times: number[];
  values: number[];
}

const valueAt = (curve: Curve, time: number): number =>
  sampleChannel({ ...curve, node: 0, property: 'weights', interpolation: 'linear' }, time)[0];

/** three makes this parser itself, so the methods are replaced in our copy of its class. */
export function mendAnimationParser(): void {
  Object.assign(AnimationParser.prototype, {
    /** Each axis has keys of its own. */
    getKeyframeTrackValues: (times: number[], { x, y, z }: Partial<Record<string, Curve>>, rest: number[]) =>
      times.flatMap((time) =>
        [x, y, z].map((curve, axis) => (curve?.times.length ? valueAt(curve, time) : rest[axis])),
      ),

    synchronizeCurve: (curve: Curve | undefined, times: number[], rest: number): Curve => ({
      times,
      values: times.map((time) => (curve?.times.length ? valueAt(curve, time) : rest)),
    }),

    /** Gives times, and three angles in radians for each. */
    interpolateRotations(...curves: Curve[]): [number[], number[]] {
      const axes = curves.slice(0, 3);
      const times = subdivideTurns(
        axes[0].times,
        axes.map(({ values }) => values),
      );
      return [times, times.flatMap((time) => axes.map((curve) => (valueAt(curve, time) * Math.PI) / 180))];
    },
  });
}

const pivotKeys = ['RotationOffset', 'RotationPivot', 'ScalingOffset', 'ScalingPivot'];
const moves = ['Lcl Translation', 'Lcl Rotation', 'Lcl Scaling'];

/**
 * three's tracks know nothing of pivots. So an animated model that has them becomes a chain of four plain ones, by
 * FBX's formula: T · Roff · Rp · R · Rp⁻¹ · Soff · Sp · S · Sp⁻¹.
 */
export function splitPivots(graph: Graph): void {
  // Files have no negative ids.
  let nextId = -1;
  for (const model of graph.all('Model')) {
    const pivots = pivotKeys.map((key): number[] => model[key]?.value ?? [0, 0, 0]);
    if (!pivots.flat().some(Boolean) || !moves.some((move) => isAnimated(graph, model, move))) continue;
    const shift = (...signs: number[]) => ({
      value: [0, 1, 2].map((axis) => pivots.reduce((sum, pivot, index) => sum + signs[index] * pivot[axis], 0)),
    });
    const take = (...keys: string[]): FbxNode => {
      const taken = Object.fromEntries(keys.filter((key) => key in model).map((key) => [key, model[key]]));
      for (const key of keys) delete model[key];
      return taken;
    };
    const chain = [
      take('Lcl_Translation', 'InheritType'),
      { ...take('PreRotation', 'Lcl_Rotation', 'PostRotation', 'RotationOrder'), Lcl_Translation: shift(1, 1, 0, 0) },
      { ...take('Lcl_Scaling'), Lcl_Translation: shift(0, -1, 1, 1) },
    ].map((keys): FbxNode => ({ ...keys, id: nextId--, attrType: 'Null' }));
    take(...pivotKeys);
    Object.assign(model, { Lcl_Translation: shift(0, 0, 0, -1), InheritType: { value: 1 } });

    for (const connection of graph.parentsOf(model.id)) {
      if (connection[1] === 0 || graph.get('Model', connection[1])) connection[0] = chain[0].id;
    }
    for (const connection of graph.childrenOf(model.id)) {
      connection[1] = chain[moves.indexOf(connection[2] ?? '')]?.id ?? model.id;
    }
    for (const [index, link] of chain.entries()) {
      graph.tree.Objects.Model[link.id] = link;
      graph.connections.push([(chain[index + 1] ?? model).id, link.id]);
    }
  }
}
