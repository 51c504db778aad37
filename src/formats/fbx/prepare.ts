// Checks a file's tree before three builds it, and takes out what would trip it up.
import { quote } from '../../check/suggest.js';
import { MeshrayError } from '../../error.js';
import { checkLimit } from '../../limits.js';
import type { FbxNode } from '../generated/three/fbx.js';
import type { ModelSource } from '../model-source.js';
import type { Graph } from './graph.js';

/** By a model's type. */
const losses = new Map([
  ['Light', 'its own lights'],
  ['Line', 'lines'],
  ['NurbsCurve', 'lines'],
  ...['Nurbs', 'NurbsSurface', 'TrimNurbsSurface', 'Patch'].map((type) => [type, 'NURBS surfaces'] as const),
]);

export function prepare(graph: Graph, { name, leaveOut }: ModelSource): void {
  checkLimit('loaderObjects', graph.all('Model').length, `nodes in ${name}`);
  for (const kind of Object.keys(graph.tree.Objects)) {
    for (const node of /^(Model|Geometry|Deformer|AnimationCurve)$/.test(kind) ? graph.all(kind) : []) {
      if (graph.parentsOf(node.id).length === 0) graph.remove(kind, node);
    }
  }
  for (const stack of graph.all('AnimationStack')) {
    const [layer] = graph.children('AnimationLayer', stack);
    if (!layer) graph.remove('AnimationStack', stack);
  }

  let [triangleCount, morphedCorners] = [0, 0];
  for (const geometry of graph.all('Geometry')) {
    if (geometry.attrType === 'NurbsCurve') graph.remove('Geometry', geometry);
    if (geometry.attrType !== 'Mesh') continue;
    const count = checkPolygons(geometry, name);
    triangleCount += count;
    morphedCorners += 3 * count * keepUsedTargets(graph, geometry);
    for (const kind of ['Normal', 'Color', 'UV', 'Material']) {
      for (const layer of Object.values<FbxNode>(geometry[`LayerElement${kind}`] ?? {})) {
        if (layer.MappingInformationType === 'ByVertex') layer.MappingInformationType = 'ByVertice';
        const isIndexed = Object.keys(layer).some((key) => key.endsWith('Index'));
        if (!isIndexed && kind !== 'Material') layer.ReferenceInformationType = 'Direct';
      }
    }
  }
  checkLimit('loaderTriangles', triangleCount, `triangles in ${name}`);
  checkLimit('vertices', morphedCorners, `vertices in the morph targets of ${name}`);

  for (const model of graph.all('Model')) {
    const loss = losses.get(model.attrType);
    if (loss) leaveOut(loss);
    const hasMesh = graph.children('Geometry', model).some(({ attrType }) => attrType === 'Mesh');
    const isHidden = model.Visibility?.value === 0 && !isAnimated(graph, model, 'Visibility');
    const isDrawn = model.attrType === 'Mesh' && hasMesh && !isHidden;
    if (!isDrawn && model.attrType !== 'LodGroup') model.attrType = 'Null';
    delete model.LookAtProperty;
  }
}

export function isAnimated(graph: Graph, { id }: FbxNode, property: string): boolean {
  return graph
    .childrenOf(id)
    .some(
      ([child, , name]) => name === property && graph.get('AnimationCurveNode', child) && graph.childrenOf(child)[0],
    );
}

/** Gives the number of triangles. A polygon's last corner is written as its complement. */
function checkPolygons({ Vertices, PolygonVertexIndex, attrName }: FbxNode, name: string): number {
  const vertexCount = Math.floor((Vertices?.a.length ?? 0) / 3);
  let count = 0;
  let sides = 0;
  for (const index of (PolygonVertexIndex?.a ?? []) as number[]) {
    const vertex = index < 0 ? -index - 1 : index;
    if (!(vertex < vertexCount)) {
      const problem = `uses vertex ${vertex}, but has ${vertexCount}, numbered from 0`;
      throw new MeshrayError(`${name}: the mesh ${quote(attrName ?? '')} ${problem}`);
    }
    sides++;
    if (index >= 0) continue;
    count += Math.max(sides - 2, 1);
    sides = 0;
  }
  return count;
}

/** three spreads each morph target over the whole mesh, so those that never have weight are dropped. Counts the rest. */
function keepUsedTargets(graph: Graph, geometry: FbxNode): number {
  let count = 0;
  for (const channel of blendChannels(graph, geometry)) {
    channel.FullWeights ??= { a: [100] };
    if (weightOf(channel) !== 0 || isAnimated(graph, channel, 'DeformPercent')) count++;
    else for (const shape of graph.children('Geometry', channel)) graph.remove('Geometry', shape);
  }
  return count;
}

export function blendChannels(graph: Graph, geometry: FbxNode): FbxNode[] {
  const deformers = graph.children('Deformer', geometry).filter(({ attrType }) => attrType === 'BlendShape');
  return deformers.flatMap((deformer) => graph.children('Deformer', deformer));
}

/** At rest. */
export const weightOf = ({ DeformPercent }: FbxNode): number => (DeformPercent?.value ?? DeformPercent) / 100 || 0;
