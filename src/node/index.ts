import './platform.js';

export * from '../index.js';
export { type LoadOptions, loadModel, loadScene, parseScene } from './files.js';
export { loadEnvironment } from './load-environment.js';
export { numberedPath } from './numbered-frames.js';
export { detectGraphics } from './player/detect-graphics.js';
export { type PlayOptions, play } from './player/play.js';
export { checkWritable, type SaveOptions, saveFile } from './save.js';
export { saveAnimation, saveAscii } from './save-animation.js';
export { terminalColor, terminalGraphics } from './terminal-color.js';
export { type Watcher, watchFiles } from './watch.js';
