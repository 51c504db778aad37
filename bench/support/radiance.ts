/** Linear RGB as a Radiance file, with no run-length coding. */
export function radianceFile({
  width,
  height,
  data,
}: {
  width: number;
  height: number;
  data: Float32Array;
}): Uint8Array {
  const texels = Array.from({ length: width * height }, (_, texel) => {
    const color = [...data.subarray(3 * texel, 3 * texel + 3)];
    const exponent = Math.floor(Math.log2(Math.max(...color, 1e-30))) + 1;
    return [...color.map((value) => value * 2 ** (8 - exponent)), exponent + 128];
  });
  const header = `#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y ${height} +X ${width}\n`;
  return Buffer.concat([Buffer.from(header), Uint8Array.from(texels.flat())]);
}
