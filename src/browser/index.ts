import { usePlatform } from '../render/platform.js';
import { useRenderer } from '../render/render.js';
import { remoteRenderer } from './remote-renderer.js';
import { threads } from './threads.js';

usePlatform(threads);
useRenderer(remoteRenderer);

export * from '../index.js';
export { type LoadOptions, loadEnvironment, loadModel, loadScene, parseScene } from './load.js';
export { type OcctSource, useOcct } from './occt.js';
