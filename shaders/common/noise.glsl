// Smooth noise that tiles over the unit square, whatever way its lattice is turned.
#ifndef NOISE_GLSL
#define NOISE_GLSL

#include "common/complex.glsl"

struct Lattice {
    mat2 cells;  // From the square to the lattice. Whole numbers, so that it tiles.
    float count;
};

// About `along` and `across` cells per unit square, along and across `heading`.
Lattice make_lattice(vec2 heading, float along, float across) {
    vec2 first = round(max(along, 1.0) * heading);
    vec2 second = round(max(across, 2.0) * vec2(-heading.y, heading.x));
    return Lattice(transpose(mat2(first, second)), first.x * second.y - first.y * second.x);
}

// Four points of the unit square, in lattice coordinates.
mat2x4 to_lattice(Lattice lattice, vec4 u, vec4 v) {
    return mat2x4(lattice.cells[0].x * u + lattice.cells[1].x * v,
                  lattice.cells[0].y * u + lattice.cells[1].y * v);
}

// Two hashes from -1 to 1 for each of four nodes. A node is identified by its position in the
// square.
mat2x4 hash_nodes(Lattice lattice, vec4 x, vec4 y, uint salt) {
    vec4 u = lattice.cells[1].y * x - lattice.cells[1].x * y;
    vec4 v = lattice.cells[0].x * y - lattice.cells[0].y * x;
    float inverse_count = 1.0 / lattice.count;
    u -= lattice.count * floor((u + 0.5) * inverse_count);
    v -= lattice.count * floor((v + 0.5) * inverse_count);
    uvec4 hash = uvec4(ivec4(u)) * 0x9E3779B1u + uvec4(ivec4(v)) * 0x85EBCA77u + salt * 0xC2B2AE3Du;
    hash = (hash ^ (hash >> 15)) * 0x2C1B3C6Du;
    hash = (hash ^ (hash >> 13)) * 0x297A2D39u;
    return mat2x4(vec4(ivec4(hash) >> 20), vec4(ivec4(hash << 12) >> 20)) / 2048.0;
}

// A vector in the lattice's axes, and its derivatives: xy is that of x along y.
struct Flow {
    vec4 x, y, xx, xy, yx, yy;
};

Flow sample_flow(Lattice lattice, vec4 u, vec4 v, uint salt) {
    mat2x4 position = to_lattice(lattice, u, v);
    vec4 x = position[0] + 0.37 * float(salt & 7u);
    vec4 y = position[1] + 0.61 * float(salt & 7u);
    vec4 i = floor(x);
    vec4 j = floor(y);
    x -= i;
    y -= j;
    mat2x4 a = hash_nodes(lattice, i, j, salt);
    mat2x4 b = hash_nodes(lattice, i + 1.0, j, salt) - a;
    mat2x4 c = hash_nodes(lattice, i, j + 1.0, salt) - a;
    mat2x4 d = hash_nodes(lattice, i + 1.0, j + 1.0, salt) - a - b - c;
    vec4 s = x * x * (3.0 - 2.0 * x);
    vec4 t = y * y * (3.0 - 2.0 * y);
    vec4 ds = 6.0 * x * (1.0 - x);
    vec4 dt = 6.0 * y * (1.0 - y);
    return Flow(a[0] + b[0] * s + (c[0] + d[0] * s) * t, a[1] + b[1] * s + (c[1] + d[1] * s) * t,
                (b[0] + d[0] * t) * ds, (c[0] + d[0] * s) * dt, (b[1] + d[1] * t) * ds,
                (c[1] + d[1] * s) * dt);
}

// A distinct unit vector for each index, by the golden angle.
vec2 get_golden_heading(int index) {
    return phasor(0.07 + 0.381966 * float(index));
}

#endif
