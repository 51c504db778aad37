import './platform.js';

export * from '../index.js';
export { loadModel, loadScene, parseScene } from './files.js';
export { play } from './player/play.js';
export { type SaveOptions, saveFile } from './save.js';
export { saveAnimation, saveAscii } from './save-animation.js';
export { terminalColor } from './terminal-color.js';
