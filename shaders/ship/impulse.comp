// Adds pieces of a ship's path to two nodes. Each wave is an oscillator that the changes in the
// hull's volume push (Michell 1898). A quad holds the two waves of one wave vector: against it, and
// along it.
#include "common/complex.glsl"
#include "fft/order.glsl"
#include "sea/water.glsl"
#include "ship/inputs.glsl"
#include "synth/compose.glsl"

// The depth of a Wigley hull, each level weighed by how much a wave moves there.
float get_effective_depth(float k) {
    float sum = 0.0;
    float bed = min(k * tile.depth, 30.0);
    for (int i = 0; i < 12; ++i) {
        float root = (float(i) + 0.5) / 12.0;
        float level = root * root;
        float down = k * hull.size.z * level;
        sum += root * (1.0 - level * level) *
               (exp(-down) + exp(min(down, bed) - 2.0 * bed) * float(bed < 30.0));
    }
    return hull.size.z * sum / (6.0 * (1.0 + exp(-2.0 * bed)));
}

// The transform of its waterline, over its length. `turns` is in cycles to a metre.
float transform_waterline(vec2 turns, vec2 forward) {
    float cycles = 0.5 * hull.size.x * dot(turns, forward);
    float a = 2.0 * PI * cycles;
    vec2 turn = phasor(cycles);
    return abs(a) < 0.4 ? (1.0 - 0.1 * a * a) * 2.0 / 3.0
                        : 2.0 * (turn.y - a * turn.x) / (a * a * a);
}

float sinc(float cycles) {
    return abs(cycles) < 1e-3 ? 1.0 : phasor(0.5 * cycles).y / (PI * cycles);
}

mat3x4 compose() {
    vec2 cells = vec2(get_wave_index(get_quad_index(), tile.size_bits)) * vec2(1.0, -1.0);
    vec2 turns = cells / hull.side;
    float k = max(length(cells), 1e-3) * tile.k_step;
    float frequency = get_omega(k) / (2.0 * PI);
    // A hull that has width makes fewer of the shortest waves than a thin one.
    float blur = k * hull.size.y / 9.0;
    float volume = hull.size.x * hull.size.y * get_effective_depth(k) * exp(-0.5 * blur * blur) *
                   get_nyquist_fade(length(cells));
    vec2 to_later = phasor(dot(turns, impulses.later.xy));
    vec2 later_turn = phasor(frequency * impulses.later.z);
    vec4 to_later_waves =
        vec4(multiply(to_later, later_turn), multiply(to_later, conjugate(later_turn)));

    vec4 earlier = READ(0);
    vec4 later = READ(1);
    for (int i = 0; i < impulses.count; ++i) {
        vec4 start = impulses.poses[i];
        vec4 end = impulses.poses[i + 1];
        vec4 path_step = impulses.steps[i];
        float travel = dot(turns, end.xy - start.xy);
        float middle = -0.5 * dot(turns, end.xy + start.xy);
        vec2 lengths =
            vec2(transform_waterline(turns, start.zw), transform_waterline(turns, end.zw));
        vec2 change = vec2(lengths.y - lengths.x, -PI * travel * (lengths.x + lengths.y)) * volume *
                      path_step.w;
        vec2 against = multiply(change, phasor(middle - frequency * path_step.x)) *
                       sinc(travel + frequency * path_step.y);
        vec2 along = multiply(change, phasor(middle + frequency * path_step.x)) *
                     sinc(travel - frequency * path_step.y);
        earlier += (1.0 - path_step.z) * vec4(against, along);
        later += path_step.z *
                 vec4(multiply(against, to_later_waves.xy), multiply(along, to_later_waves.zw));
    }
    return mat3x4(earlier, later, vec4(0.0));
}
