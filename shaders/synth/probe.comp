// Finds the water that is over each position: the rest position p with p + D(p) there. In a fold
// there are several, and the highest wins.
#include "common/complex.glsl"
#include "synth/inputs.glsl"

layout(local_size_x = 8) in;

layout(std430, binding = 0) buffer Points {
    SurfacePoint points[];
};

MODEL void displace(vec3 rest, float width, out vec3 displacement);
MODEL void describe(vec3 rest, float width, out vec3 normal, out vec3 velocity,
                    out vec3 first_place, out float head);
MODEL void first_step(out float first_stride);
MODEL void next_step(vec3 position, vec3 rest, vec3 moved, vec3 miss, float stride,
                     out vec3 next_rest, out vec3 next_miss, out float next_stride);

vec3 get_displacement(vec2 rest) {
    vec3 moved;
    displace(vec3(rest, 0.0), 0.0, moved);
    return moved;
}

vec2 find_rest_position(vec2 position, vec2 start) {
    vec3 rest = vec3(start, 0.0);
    vec3 miss = vec3(0.0);
    float stride;
    first_step(stride);
    // About what single precision can tell apart there.
    float tolerance = 1e-6 * folds.width + 2e-7 * length(position);
    for (int i = 0; i < 64; ++i) {
        next_step(vec3(position, 0.0), rest, get_displacement(rest.xy), miss, stride, rest, miss,
                  stride);
        if (dot(miss, miss) <= tolerance * tolerance) break;
    }
    return rest.xy;
}

void main() {
    vec2 position = points[gl_GlobalInvocationID.x].position.xy;
    vec2 first = find_rest_position(position, position);
    vec2 rest = first;
    vec3 moved = get_displacement(rest);
    for (int start = 0; start < folds.sheets; ++start) {
        vec2 other = find_rest_position(
            position, first + folds.width * phasor(float(start) / float(folds.sheets)));
        vec3 offset = get_displacement(other);
        if (offset.z > moved.z && distance(other + offset.xy, position) < 1e-3 * folds.width) {
            rest = other;
            moved = offset;
        }
    }
    vec3 normal;
    vec3 velocity;
    vec3 first_position;
    float head;
    describe(vec3(rest, 0.0), 0.0, normal, velocity, first_position, head);
    points[gl_GlobalInvocationID.x] =
        SurfacePoint(vec4(position, moved.z, head), vec4(normal, 0.0), vec4(velocity, 0.0),
                     vec4(rest, first_position.xy));
}
