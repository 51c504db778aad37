/** The same numbers from 0 to 1 on every run: Marsaglia's xorshift32. */
export function seededRandom(): () => number {
  let state = 2463534242;
  return () => {
    state ^= state << 13;
    state ^= state >>> 17;
    state ^= state << 5;
    return (state >>> 0) / 2 ** 32;
  };
}
