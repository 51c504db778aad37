import { Vec } from '../maths/vector';

/** A direction that a BSDF has picked. */
@unmanaged
export class BsdfSample {
  direction: Vec;
  /** BSDF × cosine / pdf. */
  weight: Vec;
  /** Among the non-delta lobes. 0 for a direction that next-event estimation never finds. */
  pdf: f32;
  /** That of the lobe that picked it: 0 for a delta lobe, and 1 for a diffuse one. */
  roughness: f32;
  isTransmitted: bool;
}

export function setDeltaSample(sample: BsdfSample, direction: Vec, weight: Vec, isTransmitted: bool): void {
  sample.direction = direction;
  sample.weight = weight;
  sample.pdf = 0;
  sample.roughness = 0;
  sample.isTransmitted = isTransmitted;
}
