// Spreading: how variance at one frequency is spread over directions. Each D integrates to 1 over
// the circle. x is omega over the peak's, and `chord` is sin^2(theta / 2), which keeps its
// precision where a narrow spread needs it. Each function takes two directions at once.
#include "common/complex.glsl"
#include "sea/system.glsl"
#include "sea/water.glsl"

// |cos(theta / 2)|^(2s).
vec2 half_angle_power(vec2 chord, float s) {
    vec2 series = -chord * (1.0 + chord * (0.5 + chord * (1.0 / 3.0 + chord * 0.25)));
    vec2 logarithm = mix(log(max(1.0 - chord, 1e-30)), series, lessThan(chord, vec2(0.03)));
    return exp(max(s * logarithm, -80.0));
}

// Longuet-Higgins, Cartwright and Smith 1963. Its factor Gamma(s + 1) / Gamma(s + 1/2) comes from
// the asymptotic series at s + 4.
vec2 cos_2s(vec2 chord, float s) {
    float z = s + 4.25;
    float ratio = sqrt(z) * (1.0 + (1.0 - 19.0 / (128.0 * z * z)) / (64.0 * z * z));
    for (int i = 1; i <= 4; ++i) ratio *= 1.0 - 0.5 / (s + float(i));
    return ratio / (2.0 * sqrt(PI)) * half_angle_power(chord, s);
}

// Mitsuyasu et al. 1975.
float mitsuyasu_exponent(System system, float x) {
    return 11.5 * pow(system.wind_ratio, -2.5) * pow(x, x < 1.0 ? 5.0 : -2.5);
}

// Hasselmann, Dunckel and Ewing 1980.
float hasselmann_exponent(System system, float x) {
    return x < 1.0 ? 6.97 * pow(x, 4.06) : 9.77 * pow(x, -2.33 - 1.45 * (system.wind_ratio - 1.17));
}

// Donelan, Hamilton and Hui 1985; above x = 1.6, Banner 1990.
float donelan_banner_width(float x) {
    if (x < 0.95) return 2.61 * pow(max(x, 0.56), 1.3);
    return x < 1.6 ? 2.28 * pow(x, -1.3) : pow(10.0, -0.4 + 0.8393 * pow(x, -2.0 * 0.567));
}

vec2 sech_squared(vec2 angle, float beta) {
    vec2 e = exp(-2.0 * beta * angle);
    return 2.0 * beta * e / ((1.0 + e) * (1.0 + e) * stable_tanh(beta * PI));
}

// Pierson, Neumann and James 1955.
vec2 cos_squared(vec2 cosine) {
    vec2 downwind = max(cosine, 0.0);
    return 2.0 / PI * downwind * downwind;
}

float sample_spreading_table(float omega, vec2 direction) {
    int sectors = count_measured_sectors();
    float position = (atan(direction.y, direction.x) / (2.0 * PI) + 1.0) * float(sectors);
    int sector = int(position);
    return mix(sample_measured_column(sector % sectors, omega),
               sample_measured_column((sector + 1) % sectors, omega), position - float(sector));
}

// The two spreadings that are no power of the half angle, for a direction and its opposite.
vec2 evaluate_base_spreading(System system, float x, float cosine, float angle) {
    if (HAS_SPREADING(system, COS2)) return cos_squared(vec2(cosine, -cosine));
    return sech_squared(vec2(angle, PI - angle), donelan_banner_width(x));
}

// Those two have no closed integral once elongated, but are smooth enough for few samples.
float integrate_elongated(System system, float x, float elongation) {
    const int pairs = 12;
    float integral = 0.0;
    for (int pair = 0; pair < pairs; ++pair) {
        float turns = (float(pair) + 0.5) / float(4 * pairs);
        float cosine = phasor(turns).x;
        integral += dot(evaluate_base_spreading(system, x, cosine, 2.0 * PI * turns),
                        half_angle_power(0.5 - 0.5 * vec2(cosine, -cosine), elongation));
    }
    return integral * PI / float(pairs);
}

// D along the unit vector `direction`, and against it.
vec2 evaluate_spreading(System system, float k, vec2 direction) {
    float omega = get_omega(k);
    float x = omega / system.peak_omega;
    vec2 ahead = direction - system.heading.xy;
    vec2 behind = direction + system.heading.xy;
    vec2 chord = 0.25 * vec2(dot(ahead, ahead), dot(behind, behind));
    // Horvath 2015: elongation multiplies D by one more power of the half angle.
    float elongation =
        ELONGATED != 0 ? 16.0 * stable_tanh(1.0 / x) * system.elongation * system.elongation : 0.0;

    vec2 densities = vec2(0.0);
    if (HAS_SPREADING(system, COS2) || HAS_SPREADING(system, DONELAN_BANNER)) {
        float angle = 2.0 * atan(sqrt(chord.x), sqrt(chord.y));
        densities = evaluate_base_spreading(system, x, dot(direction, system.heading.xy), angle);
        if (ELONGATED != 0) {
            densities *=
                half_angle_power(chord, elongation) / integrate_elongated(system, x, elongation);
        }
    }
    if (HAS_SPREADING(system, MITSUYASU)) {
        densities = cos_2s(chord, mitsuyasu_exponent(system, x) + elongation);
    }
    if (HAS_SPREADING(system, HASSELMANN)) {
        densities = cos_2s(chord, hasselmann_exponent(system, x) + elongation);
    }
    if (HAS_SPREADING(system, COS_2S)) {
        densities = cos_2s(chord, 2.0 / (system.spread * system.spread) - 1.0 + elongation);
    }
    if (HAS_SPREADING(system, FROM_TABLE)) {
        densities = vec2(sample_spreading_table(omega, direction),
                         sample_spreading_table(omega, -direction));
    }
    return mix(densities, densities.yx, system.upwind);
}
