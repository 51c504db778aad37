import { faces, normalsByVertex, points } from '../support/mesh-text.js';
import { axesOf } from '../support/view.js';
import { workFile } from '../support/work.js';
import { BOUNCES, type Setup } from './setups.js';
import type { Tracer } from './tracer.js';

/** POV-Ray's lights fade as 2 / (1 + (d / FADE)²), which for so small a distance is 2 FADE² / d². */
const FADE = 0.01;

const vector = (values: readonly number[]): string => `<${values.join(',')}>`;
const block = (name: string, items: string[]): string => `${name} { ${items.length},\n<${items.join('>,\n<')}> }`;

function mesh2({ mesh, color, reflectivity }: Setup['things'][number]): string {
  const matte = 1 - reflectivity;
  return `mesh2 {
${block('vertex_vectors', points(mesh.vertices, ','))}
${mesh.isSmooth ? block('normal_vectors', points(normalsByVertex(mesh), ',')) : ''}
${block('face_indices', faces(mesh, ','))}
pigment { rgb ${vector(color)} }
finish { ambient ${matte} diffuse ${matte} reflection ${reflectivity} }
}`;
}

export const povray: Tracer = ({ view, ambient, lights, things }, stem) => {
  const { forward, right, up, halfHeight } = axesOf(view);
  const lamps = lights.map(
    ({ position, intensity }) =>
      `light_source { ${vector(position)} rgb ${intensity / (2 * FADE ** 2)} fade_distance ${FADE} fade_power 2 }`,
  );
  workFile(
    `${stem}.pov`,
    `#version 3.7;
global_settings { assumed_gamma 1 ambient_light ${ambient} max_trace_level ${BOUNCES + 1} }
camera {
  location ${vector(view.position)}
  direction ${vector(forward)} / ${2 * halfHeight}
  right ${vector(right)} * image_width / image_height
  up ${vector(up)}
}
${[...lamps, ...things.map(mesh2)].join('\n')}
`,
  );
  return ({ width, height, isAntialiased, threads, output }) => [
    ...['povray', `+I${stem}.pov`, `+O${output}`, '+FN', 'File_Gamma=sRGB', `+W${width}`, `+H${height}`],
    ...['-D', '-V', '-GA', `+WT${threads}`, ...(isAntialiased ? ['+A0.3', '+R2'] : ['-A'])],
  ];
};
