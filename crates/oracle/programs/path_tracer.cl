// A GPU path tracer: nested loops with divergent exits, a private stack, atomics and lane reads.
typedef struct {
  float3 low, high;
  int left, right, sphere;
} Node;
typedef struct {
  float3 centre, colour;
  float radius;
  int material;
} Sphere;
enum { DIFFUSE, MIRROR, GLASS, LIGHT };

static float dot3(float3 a, float3 b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
static float3 unit(float3 v) { return v * __builtin_amdgcn_rsqf(dot3(v, v)); }

static float random(uint *state) {
  *state = *state * 747796405u + 2891336453u;
  uint word = ((*state >> ((*state >> 28) + 4)) ^ *state) * 277803737u;
  return (word >> 8) * 0x1p-24f;
}

static float3 scatter(uint *state) {
  float3 v;
  do
    v = 2 * (float3)(random(state), random(state), random(state)) - 1;
  while (dot3(v, v) > 1);
  return unit(v);
}

static bool crosses(global const Node *node, float3 from, float3 inverse, float far) {
  float3 a = (node->low - from) * inverse, b = (node->high - from) * inverse;
  float near = 0;
  for (int axis = 0; axis < 3; ++axis) {
    near = __builtin_fmaxf(near, __builtin_fminf(a[axis], b[axis]));
    far = __builtin_fminf(far, __builtin_fmaxf(a[axis], b[axis]));
    if (far < near)
      return false;
  }
  return true;
}

static int nearest(global const Node *nodes, constant Sphere *spheres, float3 from, float3 way, float *far) {
  int stack[32] = {0}, depth = 1, found = -1;
  while (depth > 0) {
    global const Node *node = &nodes[stack[--depth]];
    if (!crosses(node, from, 1 / way, *far))
      continue;
    if (node->sphere < 0) {
      if (depth > 30)
        break;
      stack[depth++] = node->left;
      stack[depth++] = node->right;
      continue;
    }
    float3 offset = from - spheres[node->sphere].centre;
    float b = dot3(offset, way), radius = spheres[node->sphere].radius;
    float square = b * b - dot3(offset, offset) + radius * radius;
    float distance = -b - __builtin_sqrtf(square);
    if (square > 0 && distance > 1e-3f && distance < *far) {
      *far = distance;
      found = node->sphere;
    }
  }
  return found;
}

kernel void trace(global const Node *nodes, constant Sphere *spheres, global float3 *image, global uint *next,
                  uint width, uint pixels, int samples) {
  uint lane = __builtin_amdgcn_mbcnt_hi(~0u, __builtin_amdgcn_mbcnt_lo(~0u, 0));
  for (;;) {
    uint batch = lane == 0 ? __sync_fetch_and_add(next, 64) : 0;
    batch = __builtin_amdgcn_readfirstlane(batch);
    if (batch >= pixels)
      return;
    uint pixel = batch + lane, state = pixel;
    float3 total = 0;
    for (int sample = 0; sample < samples; ++sample) {
      float3 from = 0, tint = 1;
      float3 way = unit((float3)(pixel % width + random(&state), pixel / width + random(&state), width));
      for (int bounce = 0; bounce < 12; ++bounce) {
        float far = 1e30f;
        int hit = nearest(nodes, spheres, from, way, &far);
        if (hit < 0 || (bounce > 3 && random(&state) > tint.y))
          break;
        from += far * way;
        tint *= spheres[hit].colour;
        float3 normal = unit(from - spheres[hit].centre);
        float cosine = dot3(way, normal);
        switch (spheres[hit].material) {
        case DIFFUSE: way = unit(normal + scatter(&state)); break;
        case GLASS:
          if (random(&state) > 1 + cosine) {
            way = unit(0.66f * (way - cosine * normal) - normal);
            break;
          }
          __attribute__((fallthrough));
        case MIRROR: way -= 2 * cosine * normal; break;
        case LIGHT: total += tint; goto finished;
        }
      }
    finished:
      if (sample > 8 && __builtin_amdgcn_ballot_w64(total.y > 0) == 0)
        break;
    }
    if (pixel < pixels)
      image[pixel] = total / samples;
  }
}

kernel void sort_keys(global uint *keys, local uint *tile, uint size) {
  uint id = __builtin_amdgcn_workitem_id_x(), base = __builtin_amdgcn_workgroup_id_x() * size;
  tile[id] = keys[base + id];
  for (uint run = 2; run <= size; run *= 2)
    for (uint gap = run / 2; gap > 0; gap /= 2) {
      __builtin_amdgcn_s_barrier();
      uint other = id ^ gap;
      if (other > id && (tile[id] > tile[other]) == ((id & run) == 0)) {
        uint held = tile[id];
        tile[id] = tile[other];
        tile[other] = held;
      }
    }
  keys[base + id] = tile[id];
}
