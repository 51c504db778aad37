import { usePlatform } from '../render/platform.js';
import { remoteRenderer } from './remote-renderer.js';
import { threads } from './threads.js';

usePlatform({ ...threads, renderer: remoteRenderer });

export * from '../index.js';
export { type LoadOptions, loadModel, loadScene, parseScene } from './load.js';
