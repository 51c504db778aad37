// Times Embree 4 on triangles and rays from files, with its default build quality and flags.
//
//   embree lanes                         prints the number of rays in a packet
//   embree build MESH THREADS            prints the seconds to build the tree
//   embree single MESH RAYS HITS         prints the seconds to cast the rays with rtcIntersect1
//   embree packets MESH RAYS HITS WIDTH  likewise in packets, which are tiles of an image WIDTH rays wide
//
// MESH holds the vertex and triangle counts, the vertices and the indices. RAYS holds six floats a ray.
// HITS receives a distance for each ray. Each job is done twice and the second is timed, so that threads and
// memory are as warm as they are for the programs that share the benchmark's process.

#include <embree4/rtcore.h>
#include <math.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#ifdef __SSE3__
#include <pmmintrin.h>
#endif

// Without AVX-512, rtcIntersect16 only loops over single rays, so take the widest packet that the processor traces.
#if defined(__AVX512F__)
enum { LANES = 16, COLUMNS = 4 };
#define Packet RTCRayHit16
#define intersectPacket rtcIntersect16
#elif defined(__AVX__)
enum { LANES = 8, COLUMNS = 4 };
#define Packet RTCRayHit8
#define intersectPacket rtcIntersect8
#else
enum { LANES = 4, COLUMNS = 2 };
#define Packet RTCRayHit4
#define intersectPacket rtcIntersect4
#endif

typedef struct { uint32_t vertexCount, triangleCount; float vertices[]; } Mesh;
typedef struct { float x, y, z, dx, dy, dz; } Ray;

static double now(void) {
  struct timespec time;
  clock_gettime(CLOCK_MONOTONIC, &time);
  return time.tv_sec + time.tv_nsec * 1e-9;
}

static FILE *openFile(const char *path, const char *mode) {
  FILE *file = fopen(path, mode);
  if (!file) perror(path), exit(1);
  return file;
}

static void *readFile(const char *path, size_t *size) {
  FILE *file = openFile(path, "rb");
  fseek(file, 0, SEEK_END);
  *size = ftell(file);
  rewind(file);
  void *bytes = malloc(*size + 16); // Embree reads the last element of a buffer 16 bytes at a time.
  if (fread(bytes, 1, *size, file) != *size) perror(path), exit(1);
  fclose(file);
  return bytes;
}

static RTCScene build(RTCDevice device, const Mesh *mesh) {
  RTCGeometry geometry = rtcNewGeometry(device, RTC_GEOMETRY_TYPE_TRIANGLE);
  const void *indices = mesh->vertices + 3 * mesh->vertexCount;
  rtcSetSharedGeometryBuffer(geometry, RTC_BUFFER_TYPE_VERTEX, 0, RTC_FORMAT_FLOAT3, mesh->vertices, 0, 12,
                             mesh->vertexCount);
  rtcSetSharedGeometryBuffer(geometry, RTC_BUFFER_TYPE_INDEX, 0, RTC_FORMAT_UINT3, indices, 0, 12, mesh->triangleCount);
  rtcCommitGeometry(geometry);
  RTCScene scene = rtcNewScene(device);
  rtcAttachGeometry(scene, geometry);
  rtcReleaseGeometry(geometry);
  rtcCommitScene(scene);
  return scene;
}

static void castSingly(RTCScene scene, const Ray *rays, size_t count, float *distances) {
  for (size_t index = 0; index < count; index++) {
    const Ray ray = rays[index];
    struct RTCRayHit query;
    query.ray = (struct RTCRay){.org_x = ray.x, .org_y = ray.y, .org_z = ray.z,
                                .dir_x = ray.dx, .dir_y = ray.dy, .dir_z = ray.dz, .tfar = INFINITY, .mask = -1};
    query.hit.geomID = RTC_INVALID_GEOMETRY_ID;
    rtcIntersect1(scene, &query, NULL);
    distances[index] = query.ray.tfar;
  }
}

static void castPackets(RTCScene scene, const Ray *rays, size_t count, size_t width, float *distances) {
  _Alignas(64) int valid[LANES];
  memset(valid, -1, sizeof valid);
  struct RTCIntersectArguments arguments;
  rtcInitIntersectArguments(&arguments);
  arguments.flags = RTC_RAY_QUERY_FLAG_COHERENT;
  for (size_t band = 0; band < count; band += LANES / COLUMNS * width) {
    for (size_t corner = band; corner < band + width; corner += COLUMNS) {
      struct Packet query;
      for (int lane = 0; lane < LANES; lane++) {
        const Ray ray = rays[corner + lane / COLUMNS * width + lane % COLUMNS];
        query.ray.org_x[lane] = ray.x, query.ray.org_y[lane] = ray.y, query.ray.org_z[lane] = ray.z;
        query.ray.dir_x[lane] = ray.dx, query.ray.dir_y[lane] = ray.dy, query.ray.dir_z[lane] = ray.dz;
        query.ray.tnear[lane] = query.ray.time[lane] = query.ray.flags[lane] = 0;
        query.ray.tfar[lane] = INFINITY;
        query.ray.mask[lane] = -1;
        query.hit.geomID[lane] = RTC_INVALID_GEOMETRY_ID;
      }
      intersectPacket(valid, scene, &query, &arguments);
      for (int lane = 0; lane < LANES; lane++)
        distances[corner + lane / COLUMNS * width + lane % COLUMNS] = query.ray.tfar[lane];
    }
  }
}

static double timeBuild(const Mesh *mesh, const char *threads) {
  char settings[64];
  snprintf(settings, sizeof settings, "threads=%s", threads);
  RTCDevice device = rtcNewDevice(settings);
  rtcReleaseScene(build(device, mesh));
  const double start = now();
  build(device, mesh);
  return now() - start;
}

// A width of 0 casts the rays singly.
static double timeCast(const Mesh *mesh, const char *raysPath, const char *hitsPath, size_t width) {
  size_t size;
  const Ray *rays = readFile(raysPath, &size);
  const size_t count = size / sizeof(Ray);
  float *distances = malloc(count * sizeof(float));
  RTCScene scene = build(rtcNewDevice(NULL), mesh);
  double seconds = 0;
  for (int pass = 0; pass < 2; pass++) {
    const double start = now();
    if (width) castPackets(scene, rays, count, width, distances);
    else castSingly(scene, rays, count, distances);
    seconds = now() - start;
  }
  FILE *hits = openFile(hitsPath, "wb");
  fwrite(distances, sizeof(float), count, hits);
  fclose(hits);
  return seconds;
}

int main(int count, char **words) {
  if (count == 2 && strcmp(words[1], "lanes") == 0) return printf("%d", LANES), 0;
  if (count < 4) return fputs("usage: see the top of embree.c\n", stderr), 2;
#ifdef __SSE3__
  // Embree's manual asks for both.
  _MM_SET_FLUSH_ZERO_MODE(_MM_FLUSH_ZERO_ON);
  _MM_SET_DENORMALS_ZERO_MODE(_MM_DENORMALS_ZERO_ON);
#endif
  size_t size;
  const Mesh *mesh = readFile(words[2], &size);
  if (strcmp(words[1], "build") == 0) printf("%.9f\n", timeBuild(mesh, words[3]));
  else printf("%.9f\n", timeCast(mesh, words[3], words[4], strcmp(words[1], "packets") == 0 ? atoi(words[5]) : 0));
}
