import * as z from 'zod/mini';
import { number } from '../../check/numbers.js';
import { animated, animatedNumber, animatedVector } from './animated.js';
import { axisName, direction, either, field, numbers, rule, vector } from './values.js';

const axis = either('"x", "y", "z" or [x, y, z]', [axisName, direction]);
const factor = either('a number or [x, y, z]', [number, vector]);
const actions = ['translate', 'rotate', 'scale', 'matrix'] as const;

export const stepSchema = z
  .strictObject({
    translate: field(animatedVector, 'Moves by [x, y, z].'),
    rotate: field(animatedNumber, 'Turns by this many degrees about "axis", by the right-hand rule.'),
    axis: field(animated('"x", "y", "z", [x, y, z]', axis), 'What "rotate" turns about.'),
    scale: field(animated('a number, [x, y, z]', factor), 'Multiplies sizes. A negative factor mirrors.'),
    about: field(animatedVector, 'The point that "rotate" or "scale" leaves in place. Default: the origin.'),
    matrix: field(numbers<ArrayLike<number>>(16), 'An affine 4×4 matrix, column by column.'),
  })
  .check(
    rule((step) => {
      const [action, another] = actions.filter((name) => step[name] !== undefined);
      if (!action) return 'a step needs "translate", "rotate", "scale" or "matrix".';
      if (another) return `has both "${action}" and "${another}". Give each its own step, in the order to apply them.`;
      if (action === 'rotate') return !step.axis && '"rotate" needs an "axis": "x", "y", "z" or [x, y, z].';
      if (step.axis) return '"axis" goes with "rotate".';
      if (step.about && action !== 'scale') return '"about" goes with "rotate" or "scale".';
      const { matrix } = step;
      const isAffine =
        !matrix || (matrix[3] === 0 && matrix[7] === 0 && matrix[11] === 0 && Math.abs(matrix[15] - 1) < 1e-6);
      return !isAffine && 'a matrix is written column by column, and its bottom row must be 0, 0, 0, 1.';
    }),
  );

/** One move, such as `{ rotate: 45, axis: 'z' }`, `{ translate: [0, 1, 0] }` or `{ scale: 2 }`. */
export type TransformStep = z.input<typeof stepSchema>;
