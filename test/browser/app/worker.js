import { render, torus } from 'meshray';

self.onmessage = async ({ data: options }) => postMessage((await render(torus(), options)).data.join());
