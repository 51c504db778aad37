import * as meshray from 'meshray';

globalThis.meshray = meshray;
