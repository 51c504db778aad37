import { join } from 'node:path';

if (!process.env.MESHRAY_CORPUS) throw new Error('Set MESHRAY_CORPUS to the folder of real models to check.');

export const corpusFolder = process.env.MESHRAY_CORPUS;
export const samplesFolder = join(corpusFolder, '../samples');
