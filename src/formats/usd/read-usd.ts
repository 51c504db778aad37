import { unitOfSize } from '../../scene/units.js';
import { finish } from '../loaders/finish.js';
import { damaged, runLoader } from '../loaders/run-loader.js';
import type { ModelReader } from '../model-source.js';
import { Composer } from './composer.js';
import { Flattener } from './flatten.js';
import { Layers } from './layers.js';

/** Reads a USD stage, as text, binary or a package, in its own axes and unit. */
export const readUsd: ModelReader = async (source) => {
  const layers = new Layers(source);
  const root = await layers.open(source);
  const settings = root.specs['/']?.fields ?? {};
  source.setUp(settings.upAxis === 'Z' ? 'z' : 'y');
  source.setUnit(unitOfSize(settings.metersPerUnit ?? 0.01));
  const specsByPath = await new Flattener(layers, source.name)
    .flatten(root)
    .catch((cause) => Promise.reject(damaged(source.name, 'USD', cause)));
  const objects = await finish(
    runLoader(source, 'USD', () => new Composer(source, settings).compose({ specsByPath })),
    source,
  );
  for (const failure of layers.failures) {
    if (objects.length === 0) throw failure;
    source.warn(`${failure.message}. That layer is left out`);
  }
  return objects;
};
