// An app to be bundled. It draws each model in the folder that it is given, and some text, and prints what it saw.
import { readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { loadModel, parseScene, render, toPng } from 'meshray';

async function main([inputs, outputs]) {
  const errors = {};
  const save = async (name, scene) => {
    const frame = await render(scene, { width: 160, height: 120, threads: 2 });
    writeFileSync(join(outputs, `${name}.png`), toPng(frame));
  };
  for (const name of readdirSync(inputs)) {
    try {
      await save(name, await loadModel(join(inputs, name)));
    } catch (error) {
      errors[name] = error.message;
    }
  }
  await save('text', await parseScene('{ "objects": [{ "shape": "text", "text": "Ag" }] }'));
  console.log(JSON.stringify(errors));
}

let workers = 0;
process.on('worker', () => workers++);
process.on('exit', () => workers === 0 && console.error('no worker was started'));
main(process.argv.slice(2));
