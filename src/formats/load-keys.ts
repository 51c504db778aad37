import { keysOf } from '../check/keys.js';

export const modelKeys = keysOf('name', 'format', 'files');

/** One object may serve `loadModel`, `loadScene` and `parseScene`, so each takes the others' options. */
export const loadKeys = keysOf('root', 'onFile', 'name', 'format');
