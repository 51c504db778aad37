import * as z from 'zod/mini';
import { between, nonNegative, positive } from '../../check/numbers.js';
import { animated, animatedNumber, animatedVector } from './animated.js';
import { aimProblem, direction, either, field, flag, rule, text } from './values.js';

const animatedSize = animated('a number', positive);
export const elevation = between(-90, 90);
export const fov = between(0.001, 179);
export const zoom = between(1e-6, 1e6);

export const cameraSchema = z
  .strictObject({
    position: field(animatedVector, 'Where the camera is. Left out, it backs away until the objects fit.'),
    target: field(animatedVector, 'The point that it looks at. Default: the middle of the objects.'),
    follow: field(text, 'In place of "target": the name of an object to keep in the middle of the picture.'),
    up: field(animated('[x, y, z]', direction), "The picture's top. Default: the scene's up axis."),
    fov: field(animated('a number', fov), 'The vertical field of view, in degrees.'),
    orthographic: field(
      either('true, false or a height', [flag, animatedSize]),
      'A view with no perspective: its height in scene units, or true to fit it to the objects.',
    ),
    aspect: field(between(0.001, 1000), 'The width over the height of a view that a narrower picture must not crop.'),
    azimuth: field(animatedNumber, 'In place of "position": degrees round the target, from the front to the right.'),
    elevation: field(animated('a number', elevation), 'In place of "position": degrees above the target.'),
    zoom: field(animated('a number', zoom), 'Magnifies the picture. Default 1.'),
    aperture: field(animated('a number', nonNegative), "The lens's diameter, which blurs what is out of focus."),
    focusDistance: field(animatedSize, "The distance that is sharp. Default: the target's."),
  })
  .check(
    rule(({ fov, orthographic, position, azimuth, elevation }) => {
      if (fov !== undefined && orthographic) return 'takes "fov" or "orthographic", but not both.';
      return (
        position &&
        (azimuth ?? elevation) !== undefined &&
        'takes "position" or "azimuth" and "elevation", but not both.'
      );
    }),
    rule(({ target, follow }) => target && follow !== undefined && 'takes "target" or "follow", but not both.'),
    rule(({ position, target }) => aimProblem(position, target)),
  );

/** Such as `{ position: [0, 1, 6], target: [0, 0, 0], fov: 40 }`. What is left out is fitted to the objects. */
export type Camera = z.input<typeof cameraSchema>;
