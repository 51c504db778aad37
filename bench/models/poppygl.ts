// node poppygl.mjs MODEL PICTURE
import { readFileSync, writeFileSync } from 'node:fs';
import { renderGLTFToPNGFromGLB } from 'poppygl';

const [model, picture] = process.argv.slice(2);
const options = { width: 800, height: 600, realistic: true, supersampling: 2 };
writeFileSync(picture, await renderGLTFToPNGFromGLB(readFileSync(model), options));
