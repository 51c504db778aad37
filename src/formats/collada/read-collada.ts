import { cached } from '../../cached.js';
import { MeshrayError } from '../../error.js';
import { checkLimit } from '../../limits.js';
import { unitOfSize } from '../../scene/units.js';
import { unescapeUri } from '../files.js';
import { ColladaParser, type Library } from '../generated/three/collada.js';
import { finish } from '../loaders/finish.js';
import { lateTexture } from '../loaders/maps.js';
import { runLoader } from '../loaders/run-loader.js';
import { decodeText } from '../loaders/text.js';
import type { ModelReader } from '../model-source.js';
import { imageLoader } from '../side-files.js';
import { headOf } from '../signatures.js';
import { arrangeAnimations } from './animations.js';
import { Composer } from './composer.js';
import { parseXml } from './dom.js';
import { triangulateAll } from './primitives.js';
import { simplify } from './simplify.js';

/** Reads COLLADA 1.4 or 1.5, in its own axes and unit. */
export const readCollada: ModelReader = async (source) => {
  const { name, leaveOut } = source;
  const [, encoding] = /^\s*<\?xml[^>]*encoding=["']([\w-]+)/.exec(headOf(source.bytes)) ?? [];
  const document = parseXml(await decodeText(source, encoding), name);
  const root = document.child('COLLADA');
  if (!root) throw new MeshrayError(`${name}: this is not a COLLADA file: its outermost element is not <COLLADA>`);
  if (!root.child('library_visual_scenes')) return [];
  const loadImage = imageLoader(source, source.files);
  const textures = {
    load: (uri: string) => lateTexture(() => loadImage(unescapeUri(uri.replace(/^file:(\/\/)?/i, '')))),
  };

  const scene = runLoader(source, 'COLLADA', () => {
    simplify(root, leaveOut);
    const ranges = arrangeAnimations(root, name, leaveOut);
    const { library, asset } = new ColladaParser().parse(document);
    source.setUp(/^[xz]/i.test(asset.upAxis) ? (asset.upAxis[0].toLowerCase() as 'x' | 'z') : 'y');
    source.setUnit(unitOfSize(asset.unit));
    checkNodes(library, name);
    triangulateAll(library, name);
    const composer = new Composer(library, root, textures, textures);
    composer.isFromBlender = root
      .getElementsByTagName('authoring_tool')
      .some((tool) => /^Blender/.test(tool.textContent));
    const { scene } = composer.compose();
    for (const clip of scene.animations ?? []) {
      const { name = '', start = 0 } = ranges.get(clip.name) ?? {};
      for (const track of clip.tracks) track.times = Float64Array.from(track.times, (time) => time - start);
      clip.name = name;
    }
    return scene;
  });
  return finish(scene, source);
};

/** three copies a node for each instance of it, so a small file could ask for any number. */
function checkNodes({ nodes }: Library, name: string): void {
  let depth = 0;
  const countOf = cached((id: string): number => {
    checkLimit('nesting', ++depth, `levels of nodes, or a cycle, in ${name}`);
    const { nodes: children, instanceNodes, instanceGeometries, instanceControllers } = nodes[id];
    const own = Math.max(1, instanceGeometries.length + instanceControllers.length);
    const count = [...children, ...instanceNodes].reduce((sum, child) => sum + countOf(child), own);
    depth--;
    return count;
  });
  const inner = new Set(Object.values(nodes).flatMap((node) => node.nodes));
  const tops = Object.values(nodes).filter(({ id }) => !inner.has(id));
  checkLimit(
    'loaderObjects',
    tops.reduce((sum, { id }) => sum + countOf(id), 0),
    `nodes in ${name}`,
  );
}
