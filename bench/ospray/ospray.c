// Renders a scene with OSPRay, from raw arrays to raw pixels.
//
//   ospray SCENE OUTPUT SAMPLES THREADS [denoise]
//
// SCENE is 32-bit floats and arrays, in the order in which `main` takes them. entrants.ts writes it.
#include <ospray/ospray_util.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

static float *cursor;

static float *take(size_t words) {
  cursor += words;
  return cursor - words;
}

static float number(void) { return *take(1); }

static void set_triple(OSPObject object, const char *name) { ospSetParam(object, name, OSP_VEC3F, take(3)); }

static void set_array(OSPObject object, const char *name, const void *items, OSPDataType type, size_t width, size_t height) {
  OSPData data = ospNewSharedData2D(items, type, width, height);
  ospCommit(data);
  ospSetObject(object, name, data);
}

/** A picture is its width, its height and its texels. One with no width is left out. */
static int set_texture(OSPObject object, const char *name, OSPTextureFormat format, OSPDataType type, int words) {
  size_t width = number(), height = number();
  if (!width) return 0;
  OSPTexture texture = ospNewTexture("texture2d");
  ospSetParam(texture, "format", OSP_UINT, &format);
  set_array(texture, "data", take(width * height * words), type, width, height);
  ospCommit(texture);
  ospSetObject(object, name, texture);
  return 1;
}

static OSPGeometricModel take_body(void) {
  size_t vertices = number(), triangles = number();
  OSPGeometry mesh = ospNewGeometry("mesh");
  set_array(mesh, "vertex.position", take(3 * vertices), OSP_VEC3F, vertices, 1);
  set_array(mesh, "index", take(3 * triangles), OSP_VEC3UI, triangles, 1);
  if (number()) set_array(mesh, "vertex.normal", take(3 * vertices), OSP_VEC3F, vertices, 1);
  if (number()) set_array(mesh, "vertex.texcoord", take(2 * vertices), OSP_VEC2F, vertices, 1);
  ospCommit(mesh);

  float glow = number(), roughness = number();
  OSPMaterial material = ospNewMaterial(glow ? "luminous" : roughness ? "principled" : "obj");
  set_triple(material, glow ? "color" : roughness ? "baseColor" : "kd");
  if (glow) ospSetFloat(material, "intensity", glow);
  if (roughness) {
    ospSetFloat(material, "roughness", roughness);
    ospSetFloat(material, "ior", 1.5f);
  }
  set_texture(material, "map_baseColor", OSP_TEXTURE_SRGBA, OSP_VEC4UC, 1);
  ospCommit(material);

  OSPGeometricModel model = ospNewGeometricModel(mesh);
  ospSetObject(model, "material", material);
  ospCommit(model);
  return model;
}

static OSPWorld take_world(void) {
  static OSPGeometricModel models[64];
  static OSPLight lights[64];
  static OSPInstance instance;
  int model_count = number(), light_count = 0;
  for (int i = 0; i < model_count; i++) models[i] = take_body();
  OSPGroup group = ospNewGroup();
  set_array(group, "geometry", models, OSP_GEOMETRIC_MODEL, model_count, 1);
  ospCommit(group);
  instance = ospNewInstance(group);
  ospCommit(instance);

  for (int suns = number(); suns > 0; suns--) {
    OSPLight sun = lights[light_count++] = ospNewLight("distant");
    set_triple(sun, "direction");
    ospSetFloat(sun, "intensity", number());
  }
  float ambient = number();
  if (ambient) {
    OSPLight light = lights[light_count++] = ospNewLight("ambient");
    ospSetFloat(light, "intensity", ambient);
    ospSetBool(light, "visible", 0);
  }
  OSPLight map = ospNewLight("hdri");
  if (set_texture(map, "map", OSP_TEXTURE_RGB32F, OSP_VEC3F, 3)) {
    ospSetVec3f(map, "up", 0, 1, 0);
    ospSetVec3f(map, "direction", 0, 0, -1);
    lights[light_count++] = map;
  }
  for (int i = 0; i < light_count; i++) ospCommit(lights[i]);

  OSPWorld world = ospNewWorld();
  set_array(world, "instance", &instance, OSP_INSTANCE, 1, 1);
  if (light_count) set_array(world, "light", lights, OSP_LIGHT, light_count, 1);
  ospCommit(world);
  return world;
}

static float *read_file(const char *path) {
  FILE *file = fopen(path, "rb");
  if (!file) return NULL;
  fseek(file, 0, SEEK_END);
  size_t size = ftell(file);
  rewind(file);
  float *words = malloc(size + 16);
  return fread(words, 1, size, file) == size ? words : NULL;
}

/** OSPRay's frames start with the bottom row. */
static void write_frame(const char *path, const void *pixels, int width, int height, size_t pixel_size) {
  FILE *file = fopen(path, "wb");
  for (int y = height - 1; y >= 0; y--) fwrite((const char *)pixels + y * width * pixel_size, pixel_size, width, file);
  fclose(file);
}

int main(int argc, char **argv) {
  if (argc < 5 || !(cursor = read_file(argv[1]))) return 2;
  int denoises = argc > 5;
  if (ospLoadModule("cpu") || (denoises && ospLoadModule("denoiser"))) return 1;
  OSPDevice device = ospNewDevice("cpu");
  int threads = atoi(argv[4]);
  ospDeviceSetParam(device, "numThreads", OSP_INT, &threads);
  ospDeviceCommit(device);
  ospSetCurrentDevice(device);

  int width = number(), height = number(), is_path_traced = number(), bounces = number();
  OSPCamera camera = ospNewCamera("perspective");
  set_triple(camera, "position");
  set_triple(camera, "direction");
  ospSetVec3f(camera, "up", 0, 1, 0);
  ospSetFloat(camera, "fovy", number());
  ospSetFloat(camera, "aspect", (float)width / height);
  ospCommit(camera);
  OSPWorld world = take_world();

  OSPRenderer renderer = ospNewRenderer(is_path_traced ? "pathtracer" : "scivis");
  ospSetInt(renderer, "pixelSamples", atoi(argv[3]));
  ospSetUInt(renderer, "pixelFilter", OSP_PIXELFILTER_BOX);
  ospSetInt(renderer, "maxPathLength", bounces + 1);
  ospSetBool(renderer, "shadows", 1);
  ospCommit(renderer);

  int channels = OSP_FB_COLOR | (denoises ? OSP_FB_ALBEDO | OSP_FB_NORMAL : 0);
  OSPFrameBuffer frame = ospNewFrameBuffer(width, height, is_path_traced ? OSP_FB_RGBA32F : OSP_FB_SRGBA, channels);
  if (denoises) {
    OSPImageOperation denoiser = ospNewImageOperation("denoiser");
    ospCommit(denoiser);
    ospSetObjectAsData(frame, "imageOperation", OSP_IMAGE_OPERATION, denoiser);
  }
  ospCommit(frame);
  ospRenderFrameBlocking(frame, renderer, camera, world);
  if (ospDeviceGetLastErrorCode(device)) return fputs(ospDeviceGetLastErrorMsg(device), stderr), 1;
  write_frame(argv[2], ospMapFrameBuffer(frame, OSP_FB_COLOR), width, height, is_path_traced ? 16 : 4);
  // Tearing the device down is no part of the job.
  _Exit(0);
}
