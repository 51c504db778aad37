import { MeshrayError } from '../../error.js';
import { unitOfSize } from '../../scene/units.js';
import { hasText, viewOf } from '../bytes.js';
import type { LoadedMaterial, Object3D } from '../generated/three/core.js';
import { type FbxNode, setTree } from '../generated/three/fbx.js';
import { finish } from '../loaders/finish.js';
import { runLoader } from '../loaders/run-loader.js';
import { decodeText } from '../loaders/text.js';
import type { ModelReader, ModelSource } from '../model-source.js';
import { isBinary } from '../signatures.js';
import { mendAnimationParser, splitPivots } from './animation.js';
import { BoundedParser } from './binary.js';
import { Graph } from './graph.js';
import { Builder } from './materials.js';
import { blendChannels, prepare, weightOf } from './prepare.js';
import { parseText } from './text.js';

const VERSION_AT = 23;

/** Reads FBX 7, binary or text, in its own axes and unit. */
export const readFbx: ModelReader = async (source) => {
  const { bytes, name } = source;
  const isText = !hasText(bytes, 'Kaydara FBX Binary');
  const text = isText && !isBinary(bytes) ? await decodeText(source) : '';
  const root = runLoader(source, 'FBX', () => {
    const version = isText ? Number(/FBXVersion:\s*(\d+)/.exec(text)?.[1]) : viewOf(bytes).getUint32(VERSION_AT, true);
    if (Number.isNaN(version)) throw new MeshrayError(`${name}: this is not an FBX file: it states no FBX version`);
    if (version < 7000) {
      throw new MeshrayError(
        `${name}: this is FBX ${version / 1000}, and only 7 is read. Export it as FBX 2011 or later`,
      );
    }
    const graph = new Graph(isText ? parseText(text, name) : new BoundedParser(name).parse(bytes.slice().buffer));
    readSettings(graph.tree, source);
    prepare(graph, source);
    splitPivots(graph);
    return build(graph, source);
  });
  return finish(root, source);
};

/** three would turn the model to be y-up, so it isn't shown these. */
function readSettings(tree: FbxNode, source: ModelSource): void {
  const { UpAxis, UpAxisSign, UnitScaleFactor } = tree.GlobalSettings ?? {};
  const axis = (['x', 'y', 'z'] as const)[UpAxis?.value] ?? 'y';
  source.setUp(UpAxisSign?.value < 0 ? `-${axis}` : axis);
  source.setUnit(unitOfSize((UnitScaleFactor?.value ?? 1) / 100));
  delete tree.GlobalSettings;
}

function build(graph: Graph, source: ModelSource): Object3D {
  // Tracks find their models and morph targets by name, and names repeat. So ids stand in while three works.
  const models = new Map(graph.all('Model').map((model) => [`id${model.id}`, { ...model }]));
  for (const node of [...graph.all('Model'), ...graph.all('Deformer')]) node.attrName = `id${node.id}`;
  mendAnimationParser();
  setTree(graph.tree);
  try {
    const root = new Builder(graph, source).parse();
    root.traverse((object) => {
      const model = models.get(object.name);
      if (!model) return;
      Object.assign(object, { uuid: object.name, name: model.attrName ?? '' });
      if (model.attrType === 'LodGroup') object.levels = object.children.map((child) => ({ object: child }));
      if (object.isMesh) mendMesh(object, model, graph);
    });
    return root;
  } finally {
    setTree(undefined);
  }
}

function mendMesh(mesh: Object3D, model: FbxNode, graph: Graph): void {
  const geometry = graph.children('Geometry', model).at(-1) ?? {};
  const { material, morphTargetDictionary: targets = {}, morphTargetInfluences: weights = [] } = mesh;
  // Where one material of several covers the whole mesh, three makes no groups, and so would draw nothing.
  if (Array.isArray(material) && mesh.geometry?.groups.length === 0) {
    mesh.material = material[geometry.LayerElementMaterial?.[0]?.Materials?.a[0]] ?? material[0];
  }
  if (graph.children('Material', model).length === 0) {
    Object.assign(material as LoadedMaterial, { name: '', userData: { isDefault: true } });
  }
  for (const channel of blendChannels(graph, geometry)) {
    if (Object.hasOwn(targets, channel.attrName)) weights[targets[channel.attrName]] = weightOf(channel);
  }
}
