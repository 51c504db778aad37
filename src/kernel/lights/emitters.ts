import { Instance, partOf } from '../bvh/instance';
import { indexIn, nth, read } from '../maths/memory';
import { PI, ROUNDING, square } from '../maths/scalar';
import { absolute, add, along, cross, dot, length, maxComponent, scale, sub, Vec, zero } from '../maths/vector';
import { triangleOf } from '../surface/hit';
import { emissionAt, materialOf, opacityAt, Trait } from '../surface/material';
import { Surface } from '../surface/surface';
import { LightSample } from './light-sample';
import { EmitterPick, emitterPmf, LightTreeNode, pickEmitter } from './light-tree';

// Area lights: picks points on emissive triangles. Pdfs here are π times those per steradian, like a surface's.

/** An emissive triangle. */
@unmanaged
export class Emitter {
  /** A corner, and the edges from it, in the world. */
  a: Vec;
  ab: Vec;
  ac: Vec;
  instance: Instance;
  triangle: i32;
  area: f32;
  /** −1 if its instance mirrors it, so that its front is clockwise; else 1. */
  winding: f32;
}

@unmanaged
export class Emitters {
  root: LightTreeNode;
  /** In the light tree's order. */
  list: Emitter;
  firstInstance: Instance;
  /** For each instance, where its parts start in `partShifts`. */
  firstParts: usize;
  /** For each emissive part, what to add to a triangle's index to find it in `numbers`. */
  partShifts: usize;
  /** Each emissive triangle's place in `list`. */
  numbers: usize;
}

function solidAnglePdf(pmf: f32, emitter: Emitter, distance: f32, cosine: f32): f32 {
  return (pmf * square(distance) * PI) / (emitter.area * cosine);
}

/** The pdf with which `sampleEmitter` would have picked this point of an emissive surface. */
export function emitterPdf(emitters: Emitters, from: Vec, facing: Vec, surface: Surface): f32 {
  const instance = indexIn(emitters.firstInstance, surface.instance);
  const triangle = triangleOf(surface.face);
  const part = read<i32>(emitters.firstParts, instance) + partOf(surface.instance.geometry, triangle);
  const number = read<i32>(emitters.numbers, read<i32>(emitters.partShifts, part) + triangle);
  const pmf = emitterPmf(emitters.root, from, facing, number);
  const distance = length(sub(surface.position, from));
  return pmf > 0
    ? solidAnglePdf(pmf, nth(emitters.list, number), distance, dot(surface.geometricNormal, surface.toEye))
    : 0;
}

export function sampleEmitter(
  emitters: Emitters,
  from: Vec,
  facing: Vec,
  first: f32,
  second: f32,
  pick: EmitterPick,
  sample: LightSample,
): bool {
  if (!pickEmitter(emitters.root, from, facing, first, pick)) return false;
  const emitter = nth(emitters.list, pick.emitter);
  const instance = emitter.instance;
  const triangle = emitter.triangle;
  const fromA = sqrt<f32>(pick.remainder);
  const v = fromA * second;
  const u = fromA - v;
  const offset = sub(along(along(emitter.a, emitter.ab, u), emitter.ac, v), from);
  const distance = length(offset);
  sample.direction = scale(offset, <f32>1 / distance);
  const material = materialOf(instance, triangle);
  const facingUs = -dot(cross(emitter.ab, emitter.ac), sample.direction) / (emitter.area * emitter.winding * 2);
  const cosine = material.traits & Trait.OneSided ? facingUs : abs<f32>(facingUs);
  if (!(cosine > 1e-6)) return false;

  const isSeeThrough = (material.traits & (Trait.Masked | Trait.Blended)) !== 0;
  const opacity = isSeeThrough ? opacityAt(material, instance.geometry, triangle, u, v, zero()) : <f32>1;
  const magnitude = maxComponent(add(add(absolute(from), absolute(instance.position)), instance.halfExtent));
  sample.light = scale(emissionAt(material, instance.geometry, triangle, u, v, zero()), opacity);
  // The shadow ray stops short by its rounding error, so that the triangle doesn't shade itself.
  sample.distance = distance - (magnitude * (ROUNDING * 32)) / cosine;
  sample.instance = instance;
  sample.pdf = solidAnglePdf(pick.pmf, emitter, distance, cosine);
  return sample.distance > 0;
}
