// Spectra: how a system's variance is spread over wavenumbers, whatever their direction. Each
// is per unit of k, and has the name of its row in src/settings/spectra.cpp.
#include "common/complex.glsl"
#include "sea/system.glsl"
#include "sea/water.glsl"

// e^(-x), for an x that may be huge.
float safe_exp_negative(float x) {
    return x < 80.0 ? exp(-x) : 0.0;
}

// Phillips 1958, in the form of Tessendorf 2001: F = 2P, integrated around a circle.
float phillips(System system, float k) {
    float ratio = system.peak_k / k;
    return 2.0 * PI * system.level * safe_exp_negative(1.25 * ratio * ratio) / (k * k * k);
}

// Pierson and Moskowitz 1964. It is published per unit of omega, and d omega / dk is the group
// speed.
float pierson_moskowitz(System system, float k) {
    float omega = get_omega(k);
    float ratio = system.peak_omega / omega;
    float fall = safe_exp_negative(1.25 * ratio * ratio * ratio * ratio);
    float speed = tile.gravity / (omega * omega);
    return system.level * fall * speed * speed / omega * get_group_speed(k);
}

// Hasselmann et al. 1973.
float jonswap(System system, float k) {
    float omega = get_omega(k);
    float off_peak = (omega / system.peak_omega - 1.0) / (omega < system.peak_omega ? 0.07 : 0.09);
    return pierson_moskowitz(system, k) *
           pow(system.gamma, safe_exp_negative(0.5 * off_peak * off_peak));
}

// Bouws et al. 1985, with the depth factor of Kitaigorodskii et al. 1975.
float tma(System system, float k) {
    float t = stable_tanh(k * tile.depth);
    return jonswap(system, k) * t * t / (1.0 + get_shallowness(k));
}

float measured(System system, float k) {
    float omega = get_omega(k);
    float tail = pow(min(spectra.measured_omegas.y / omega, 1.0), 5.0);
    float per_omega = sample_measured_column(count_measured_sectors(), omega) * tail;
    return omega < spectra.measured_omegas.x ? 0.0 : per_omega * get_group_speed(k);
}

float get_gain(float k) {
    float log_wavelength = log(2.0 * PI / k);
    float factor = spectra.gains[0].y;
    for (int i = 1; i < GAINS; ++i) {
        factor = mix(factor, spectra.gains[i].y,
                     smoothstep(spectra.gains[i - 1].x, spectra.gains[i].x, log_wavelength));
    }
    return factor;
}

float evaluate_spectrum(System system, float k) {
    float undamped =
        HAS_SWELL != 0 && system.is_swell != 0 ? jonswap(system, k) : WIND_SPECTRUM(system, k);
#if GAINS > 0
    if (system.is_swell == 0) undamped *= get_gain(k) * get_gain(k);
#endif
    float damping = tile.damping_length;
    return undamped * system.scale * safe_exp_negative(k * k * damping * damping);
}
