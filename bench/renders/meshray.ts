import { basename } from 'node:path';
import { command } from '../support/meshray.js';
import { textPly } from '../support/model-files.js';
import { workFile } from '../support/work.js';
import { BOUNCES } from './setups.js';
import type { Tracer } from './tracer.js';

/** The peers read their triangles as text, so meshray does too. */
export const meshrayTracer: Tracer = ({ view, ambient, lights, things }, stem) => {
  const scene = {
    camera: view,
    background: 'black',
    lights: [{ type: 'ambient', intensity: ambient }, ...lights.map((light) => ({ type: 'point', ...light }))],
    objects: things.map(({ mesh, color, reflectivity }, index) => ({
      model: basename(workFile(`${stem}-${index}.ply`, textPly(mesh))),
      material: { color, reflectivity, specular: 0 },
    })),
    render: { bounces: BOUNCES, toneMap: 'none' },
  };
  const file = workFile(`${stem}.json`, JSON.stringify(scene, null, 2));
  return ({ width, height, isAntialiased, threads, output }) => [
    ...command,
    ...['render', file, '-o', output, '--size', `${width}x${height}`, '--quiet'],
    ...['--samples', isAntialiased ? '4' : '1', '--threads', String(threads)],
  ];
};
