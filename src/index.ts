import { buildShapes } from './formats/scene-file/build-shapes.js';
import { useShapeBuilder } from './scene/object.js';

useShapeBuilder(buildShapes);

export { renderAscii, renderAsciiFrames, renderCells } from './backends/ascii.js';
export {
  type AsciiOptions,
  type ColorDepth,
  type GlyphStyleName,
  glyphStyleNames,
  type SixelOptions,
} from './backends/ascii-options.js';
export type { Cells } from './backends/cells/cells.js';
export { type AsciiFormat, asciiFormats, encodeApng, encodeAscii, encodeGif } from './backends/encode.js';
export { toPng } from './backends/png.js';
export { printable } from './backends/printable.js';
export type { FrameSelection } from './backends/sequence.js';
export { MeshrayError } from './error.js';
export { decodeEnvironment } from './formats/environment.js';
export type { Files } from './formats/files.js';
export { decodeFont } from './formats/font.js';
export { decodeHdr } from './formats/hdr.js';
export { decodeImage } from './formats/image.js';
export { type ModelOptions, readModel } from './formats/model.js';
export { isModelName, isSceneFile, listModels, type ModelFormat } from './formats/model-formats.js';
export { decodeSvg } from './formats/svg.js';
export { limits } from './limits.js';
export type { Axis } from './mesh/matrices.js';
export { isClosed, surfaceArea } from './mesh/measure.js';
export { merge } from './mesh/merge.js';
export { type Bounds, Mesh, type MeshData, type Part } from './mesh/mesh.js';
export type { Frame } from './render/frame.js';
export { RayCaster, type RayHit, type RayHits } from './render/ray-caster.js';
export { type RenderOptions, render, renderFrames, renderProgressive, warmUp } from './render/render.js';
export { type ClipDescription, listClips, setClip } from './scene/animation/clips.js';
export { Orbit } from './scene/camera/orbit.js';
export type { Color } from './scene/color.js';
export { describeScene, type SceneDescription } from './scene/describe.js';
export { measureScene } from './scene/framing/measure-scene.js';
export type { Image, Panorama } from './scene/image.js';
export type { ObjectEntry, ObjectOptions, SceneObject } from './scene/object.js';
export { Scene, type SceneFields } from './scene/scene.js';
export type { Animated } from './scene/schema/animated.js';
export type { Camera } from './scene/schema/camera.js';
export type { Light } from './scene/schema/light.js';
export type { Material, Texture } from './scene/schema/material.js';
export type { TransformStep } from './scene/schema/transform.js';
export { type Timeline, timeline } from './scene/take-snapshot.js';
export type { FrameTime, Framing, ViewOptions } from './scene/view-options.js';
export { type BananaOptions, banana } from './shapes/banana.js';
export { type BeveledCubeOptions, beveledCube } from './shapes/beveled-cube.js';
export { type BoxOptions, box } from './shapes/box.js';
export { type CylinderOptions, cylinder } from './shapes/cylinder.js';
export { type ExtrudeOptions, extrude } from './shapes/extrude.js';
export { type LatheOptions, lathe } from './shapes/lathe.js';
export type { Drawing } from './shapes/outline/drawing.js';
export type { Font } from './shapes/outline/font.js';
export { type ParametricSurfaceOptions, parametricSurface } from './shapes/parametric-surface.js';
export { type PlaneOptions, plane } from './shapes/plane.js';
export { type RoomOptions, room } from './shapes/room.js';
export { type SphereOptions, sphere } from './shapes/sphere.js';
export { type TextOptions, text } from './shapes/text.js';
export { type TorusOptions, torus } from './shapes/torus.js';
export { type TubeOptions, tube } from './shapes/tube.js';
