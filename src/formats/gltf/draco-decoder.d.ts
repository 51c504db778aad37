// The package's main file would load its encoder too.
declare module 'draco3dgltf/draco_decoder_gltf_nodejs.js' {
  export default function createDecoderModule(options: object): Promise<import('draco3dgltf').DecoderModule>;
}
