// Rewrites a document in the part of COLLADA that three's parser knows.
import { getOrMake } from '../../cached.js';
import { WEAK_JOINTS } from '../loaders/run-loader.js';
import { Element } from './dom.js';

const readLibraries =
  /^library_(animations|animation_clips|controllers|effects|materials|geometries|nodes|visual_scenes)$/;
const holdsNumbers = /^(float_array|float|color|matrix|bind_shape_matrix|translate|rotate|scale)$/;
const instances = /^instance_(geometry|controller|node)$/;

/** By the name of an element that isn't drawn. */
const losses = new Map([
  ['instance_light', 'its own lights'],
  ['lines', 'lines'],
  ['linestrips', 'lines'],
  ['spline', 'lines'],
  ['brep', 'B-rep solids'],
  ['h', 'the holes in its polygons'],
  ['skew', 'skews'],
]);

export const idOf = (url?: string | null): string => (url ?? '').replace(/^#/, '');

export function simplify(root: Element, leaveOut: (what: string) => void): void {
  const all = root.getElementsByTagName('*');
  const drawable = new Map<string, Element>();
  for (const element of all) {
    const { nodeName, attributes } = element;
    const loss = losses.get(nodeName);
    if (loss) leaveOut(loss);
    const jointCounts = nodeName === 'vertex_weights' ? element.child('vcount')?.textContent : undefined;
    if (jointCounts && /[5-9]|\d\d/.test(jointCounts)) leaveOut(WEAK_JOINTS);
    const isDrawable = nodeName === 'geometry' ? element.child('mesh') : /^(controller|node)$/.test(nodeName);
    if (isDrawable && attributes.id) drawable.set(`${nodeName}#${attributes.id}`, element);
  }

  /** A skin may be of a morph, and three follows only one step. */
  const meshOf = (url?: string): string | undefined => {
    const morph = drawable.get(`controller#${idOf(url)}`)?.child('morph');
    const id = idOf(morph?.attributes.source ?? url);
    return drawable.has(`geometry#${id}`) ? `#${id}` : undefined;
  };
  for (const [key, controller] of drawable) {
    if (controller.nodeName !== 'controller') continue;
    const deformer = controller.child('skin') ?? controller.child('morph');
    const source = meshOf(deformer?.attributes.source);
    if (source) deformer?.setAttribute('source', source);
    else drawable.delete(key);
  }

  const isKept = ({ nodeName, attributes: { url, id } }: Element): boolean => {
    if (nodeName === 'controller') return drawable.has(`controller#${id}`);
    const [, kind] = instances.exec(nodeName) ?? [];
    if (!kind) return !losses.has(nodeName) && !/^instance_(camera|kinematics_scene)$/.test(nodeName);
    if (drawable.has(`${kind}${url}`)) return true;
    leaveOut('parts that are missing, are in other files or have no mesh');
    return false;
  };
  for (const element of [root, ...all]) {
    element.childNodes = element.childNodes.filter(isKept);
    respell(element);
  }

  // three reads only the first library of each kind, and images only from there.
  const images = all.filter(({ nodeName }) => nodeName === 'image').flatMap(toPlainImage);
  const libraries = new Map([['library_images', new Element('library_images', {}, images)]]);
  for (const { nodeName, childNodes } of root.childNodes.filter((child) => readLibraries.test(child.nodeName))) {
    const library = getOrMake(libraries, nodeName, () => new Element(nodeName));
    for (const child of childNodes) library.childNodes.push(child);
  }
  const url = `#${libraries.get('library_visual_scenes')?.child('visual_scene')?.attributes.id}`;
  const shown = root.child('scene')?.child('instance_visual_scene') ?? new Element('instance_visual_scene', { url });
  root.childNodes = [
    root.child('asset') ?? new Element('asset'),
    ...libraries.values(),
    new Element('scene', {}, [shown]),
  ];
}

function respell(element: Element): void {
  const { nodeName, attributes, textContent } = element;
  // Some exporters write numbers as their user's language does.
  if (holdsNumbers.test(nodeName)) element.textContent = textContent.replace(/(?<=\d),(?=\d)/g, '.');
  if (nodeName === 'unit') attributes.meter = attributes.meter?.replace(',', '.');
  if (nodeName === 'IDREF_array' || nodeName === 'SIDREF_array') element.nodeName = 'Name_array';
  if (nodeName === 'accessor') attributes.stride ??= '1';
  if (nodeName === 'input') attributes.offset ??= '0';
  if (nodeName === 'ph') Object.assign(element, { nodeName: 'p', textContent: element.child('p')?.textContent ?? '' });
  // Their lists are read as polygons', and `material` is the one attribute that three passes on.
  if (/^(triangles|polylist|polygons|tristrips|trifans)$/.test(nodeName)) {
    attributes.material = `${nodeName} ${attributes.material ?? ''}`;
    if (nodeName !== 'polylist') element.nodeName = 'polygons';
  }
  // COLLADA 1.5 has no surfaces between samplers and images.
  const image = nodeName === 'sampler2D' && element.child('instance_image');
  if (image) Object.assign(image, { nodeName: 'source', textContent: idOf(image.attributes.url) });
}

function toPlainImage(image: Element): Element[] {
  const from = image.child('init_from');
  const textContent = from?.child('ref')?.textContent ?? from?.textContent;
  return textContent
    ? [new Element('image', image.attributes, [Object.assign(new Element('init_from'), { textContent })])]
    : [];
}
