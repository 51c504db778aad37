import { MeshrayError } from '../../error.js';
import { toDegrees } from '../../maths/vector.js';
import type { FileCamera, FileLight, Inventory } from '../../scene/inventory.js';
import { toFraction, toRgb } from '../colors.js';
import type { Field } from './field.js';
import type { NodeTree } from './nodes.js';

/** Lists a file's variants, cameras and lights. Most pictures use none of them, so a broken one is only a warning. */
export function readInventory(
  root: Field,
  tree: NodeTree,
  warn: (message: string) => void,
  isAnimated: (node: Field) => boolean | undefined,
): Inventory {
  const leniently = <Item>(read: () => Item[]): Item[] => {
    try {
      return read();
    } catch (error) {
      if (!(error instanceof MeshrayError)) throw error;
      warn(`${error.message}. It is left out`);
      return [];
    }
  };
  const cameraNodes = [...tree.shown, ...tree.hidden].filter((node) => node.get('camera').exists);
  cameraNodes.sort((a, b) => Number(a.get('camera').value) - Number(b.get('camera').value));
  const lightNodes = [...tree.shown].filter((node) => node.extension('KHR_lights_punctual').exists);
  return {
    variants: leniently(() => readVariants(root)),
    cameras: cameraNodes.flatMap((node) =>
      leniently(() => [{ ...readCamera(node, tree), isAnimated: isAnimated(node) }]),
    ),
    lights: lightNodes.flatMap((node) =>
      leniently(() => [{ ...readLight(root, node, tree), isAnimated: isAnimated(node) }]),
    ),
  };
}

const nameOf = (owner: Field): string => owner.get('name').text('');

function readVariants(root: Field): string[] {
  const variants = root.extension('KHR_materials_variants').get('variants').items();
  return variants.map((variant) => nameOf(variant) || `variant ${variant.key}`);
}

function readCamera(node: Field, tree: NodeTree): FileCamera {
  const camera = node.get('camera').follow('cameras');
  const type = camera.get('type');
  const lens = type.choose({ perspective, orthographic })(camera.get(type.text()));
  return { name: nameOf(camera) || nameOf(node), alias: nameOf(node), matrix: tree.worldMatrix(node), lens };
}

const toAspect = (ratio: number) => (ratio > 0 ? Math.min(Math.max(ratio, 0.001), 1000) : undefined);

function perspective(lens: Field): FileCamera['lens'] {
  const fov = toDegrees(lens.get('yfov').number());
  if (fov < 0.001 || fov > 179) lens.get('yfov').expected('an angle in radians, between 0 and π');
  return { fov, aspect: toAspect(lens.get('aspectRatio').number(0)) };
}

/** Its magnifications are half the view's width and height. */
function orthographic(lens: Field): FileCamera['lens'] {
  const [x, y] = ['xmag', 'ymag'].map((key) => Math.abs(lens.get(key).number()));
  if (y === 0) lens.get('ymag').expected('a number other than 0');
  return { orthographic: 2 * y, aspect: toAspect(x / y) };
}

function readLight(root: Field, node: Field, tree: NodeTree): FileLight {
  const reference = node.extension('KHR_lights_punctual').get('light');
  const light = root.extension('KHR_lights_punctual').get('lights').get(reference.integer());
  if (!light.exists) reference.fail(`there is no light ${reference.value}`);
  const type = light.get('type').choose({ directional: 'directional', point: 'point', spot: 'spot' } as const);
  return {
    name: nameOf(light) || nameOf(node),
    matrix: tree.worldMatrix(node),
    type,
    color: toRgb(light.get('color').numbers([1, 1, 1])),
    intensity: Math.max(0, light.get('intensity').number(1)),
    range: (type !== 'directional' && light.get('range').number(0)) || Infinity,
    cone: type === 'spot' ? readCone(light.get('spot')) : undefined,
  };
}

function readCone(spot: Field): FileLight['cone'] {
  const angle = Math.min(Math.max(toDegrees(spot.get('outerConeAngle').number(Math.PI / 4)), 0.01), 90);
  return { angle, softness: toFraction(1 - toDegrees(spot.get('innerConeAngle').number(0)) / angle) };
}
