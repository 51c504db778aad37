import { keysOf } from '../check/keys.js';

export const modelKeys = keysOf('name', 'format', 'files', 'smooth');

/** One object may serve `loadModel`, `loadScene` and `parseScene`, in Node and in a browser, so all take the same. */
export const loadKeys = { ...modelKeys, ...keysOf('root', 'onFile') };
