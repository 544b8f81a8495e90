#ifndef PREVIEW_INPUTS_GLSL
#define PREVIEW_INPUTS_GLSL

// World X is U, Y is V and Z is up.
struct Scene {
    mat4 view_projection;  // Of positions from under the camera.
    mat4 to_ray;           // From the screen to a direction in the world.
    vec4 camera;
    vec4 sun;
    float overcast;
};
UNIFORMS(Scene, scene, 0)

// The grid of the sea's mesh.
struct Fan {
    vec2 heading;
    uvec2 grid;       // Vertices across and along.
    vec2 dips;        // The angles below the horizon of its nearest and farthest rows.
    vec2 half_width;  // At distance d along the heading: x + y d.
};
UNIFORMS(Fan, fan, 7)

struct Look {
    vec4 colour;
    vec4 window;  // Of a shore's bed: its first corner, and its signed size.
    float visibility;
    float clarity;
};
UNIFORMS(Look, look, 8)

const int HULL_POINTS = 10;
const int HULL_SECTIONS = 33;

struct Vessel {
    vec4 pose;  // Its position, and the direction of its bow.
    vec2 size;
};
UNIFORMS(Vessel, vessel, 9)

struct Disc {
    vec2 k_range;
    int side;
};
UNIFORMS(Disc, disc, 3)

#endif
