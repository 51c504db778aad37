import { FloatType } from 'three';
import { EXRLoader } from 'three/examples/jsm/loaders/EXRLoader.js';

/** Reads an EXR with three.js, and gives its first `channels` of RGBA, top row first. */
export function readExr(bytes, channels) {
  const { width, height, data, header } = new EXRLoader().setDataType(FloatType).parse(Uint8Array.from(bytes).buffer);
  const stride = data.length / (width * height);
  const values = Float32Array.from({ length: width * height * channels }, (_, at) => {
    const pixel = Math.floor(at / channels);
    return data[((height - 1 - Math.floor(pixel / width)) * width + (pixel % width)) * stride + (at % channels)];
  });
  return { width, height, values, channels: header.channels.map(({ name }) => name).join('') };
}
