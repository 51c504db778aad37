import { maxf, square } from '../maths/scalar';
import { mul, sum, Vec, wOf } from '../maths/vector';

/** How much a neighbour counts, given the cost of its differences: about e to the −cost, but quick, and 0 from 8 on. */
export function falloff(cost: f32): f32 {
  return square(square(square(maxf(0, <f32>1 - cost * 0.125))));
}

/** A dot product over all four lanes. */
export function dotAll(a: Vec, b: Vec): f32 {
  const products = mul(a, b);
  return sum(products) + wOf(products);
}
