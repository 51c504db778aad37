import { dot } from '../../maths/vector.js';
import type { Plan } from '../plan.js';
import { normalOfCut, parseCut } from '../schema/drawing.js';
import { type Angles, SphericalFrame } from './spherical-frame.js';

const threeQuarterView: Angles = { azimuth: 35, elevation: 25 };

/** The three-quarter view, mirrored if a section would otherwise face away from it. */
export function defaultAngles({ view, up }: Plan): Angles {
  const cut = view.section && parseCut(view.section);
  if (!cut) return threeQuarterView;
  const { azimuth, elevation } = threeQuarterView;
  const { front, right } = new SphericalFrame(up);
  const normal = normalOfCut(cut);
  if (dot(normal, front) < 0) return { azimuth: 180 - azimuth, elevation };
  if (dot(normal, right) < 0) return { azimuth: -azimuth, elevation };
  return { azimuth, elevation: dot(normal, up) < 0 ? -elevation : elevation };
}
