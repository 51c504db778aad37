import { useLoaderHost } from '../loader/host.js';
import { usePlatform } from '../render/platform.js';
import { useRenderer } from '../render/render.js';
import { browserLoaders } from './loader-host.js';
import { remoteRenderer } from './remote-renderer.js';
import { threads } from './threads.js';

usePlatform(threads);
useLoaderHost(browserLoaders);
useRenderer(remoteRenderer);

export * from '../index.js';
export { type LoadOptions, loadEnvironment, loadModel, loadScene, parseScene } from './load.js';
export { type OcctSource, useOcct } from './occt.js';
