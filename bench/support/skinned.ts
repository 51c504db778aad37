import { Document, NodeIO, type TypedArray } from '@gltf-transform/core';
import { lumpyRing } from './inputs.js';
import { workFile } from './work.js';

const [JOINTS, KEYS, SECONDS] = [32, 25, 4];

/** The path of a ring of 50,000 triangles with normals. It writhes, with each vertex following four of 32 joints. */
export async function skinnedFile(): Promise<string> {
  const ring = lumpyRing(50_000).clone({ smooth: true });
  const document = new Document();
  const buffer = document.createBuffer();
  const accessor = (type: 'SCALAR' | 'VEC3' | 'VEC4' | 'MAT4', array: TypedArray) =>
    document.createAccessor().setType(type).setArray(array).setBuffer(buffer);

  const joints = new Uint8Array(4 * ring.vertexCount);
  const weights = new Float32Array(4 * ring.vertexCount);
  for (let vertex = 0; vertex < ring.vertexCount; vertex++) {
    const along = JOINTS * (1 + Math.atan2(-ring.vertices[3 * vertex + 2], ring.vertices[3 * vertex]) / (2 * Math.PI));
    const s = along % 1;
    // The basis of a cubic B-spline.
    const basis = [(1 - s) ** 3, 3 * s ** 3 - 6 * s * s + 4, 3 * (s + s * s - s ** 3) + 1, s ** 3];
    for (const [i, weight] of basis.entries()) {
      joints[4 * vertex + i] = (Math.floor(along) + i - 1) % JOINTS;
      weights[4 * vertex + i] = weight / 6;
    }
  }
  const primitive = document
    .createPrimitive()
    .setIndices(accessor('SCALAR', new Uint32Array(ring.triangleIndices)))
    .setAttribute('POSITION', accessor('VEC3', new Float32Array(ring.vertices)))
    .setAttribute('NORMAL', accessor('VEC3', new Float32Array(ring.vertexNormals)))
    .setAttribute('JOINTS_0', accessor('VEC4', joints))
    .setAttribute('WEIGHTS_0', accessor('VEC4', weights));

  const [scene, skin, clip] = [document.createScene(), document.createSkin(), document.createAnimation('Writhe')];
  const times = Array.from({ length: KEYS }, (_, key) => (SECONDS * key) / (KEYS - 1));
  const input = accessor('SCALAR', Float32Array.from(times));
  const inverseBinds: number[] = [];
  for (let index = 0; index < JOINTS; index++) {
    const angle = (2 * Math.PI * index) / JOINTS;
    const [x, z] = [Math.cos(angle), -Math.sin(angle)];
    const joint = document.createNode().setTranslation([x, 0, z]);
    scene.addChild(joint);
    skin.addJoint(joint);
    inverseBinds.push(1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, -x, 0, -z, 1);
    const phases = times.map((time) => 2 * angle + (2 * Math.PI * time) / SECONDS);
    const tilt = (half: number) => [x * Math.sin(half), 0, z * Math.sin(half), Math.cos(half)];
    const paths = {
      translation: accessor('VEC3', Float32Array.from(phases.flatMap((phase) => [x, 0.35 * Math.sin(phase), z]))),
      rotation: accessor('VEC4', Float32Array.from(phases.flatMap((phase) => tilt(0.3 * Math.cos(phase))))),
    };
    for (const path of ['translation', 'rotation'] as const) {
      const sampler = document.createAnimationSampler().setInput(input).setOutput(paths[path]);
      const channel = document.createAnimationChannel().setTargetNode(joint).setTargetPath(path).setSampler(sampler);
      clip.addSampler(sampler).addChannel(channel);
    }
  }
  skin.setInverseBindMatrices(accessor('MAT4', Float32Array.from(inverseBinds)));
  scene.addChild(document.createNode().setMesh(document.createMesh().addPrimitive(primitive)).setSkin(skin));
  return workFile('skinned-ring.glb', await new NodeIO().writeBinary(document));
}
