// The wave systems. src/synth/sea_inputs.cpp defines:
//   WIND_SPECTRUM   the function of the wind sea's spectrum
//   HAS_SWELL       1 if a system is a swell
//   SPREADINGS      a bit for each spreading in this sea
//   ELONGATED       1 if a system has an elongation
//   GAINS           how many pairs `sea.gain` has
// llvmpipe runs every branch, taken or not, so what the sea lacks must be gone at compile time.
#ifndef SYSTEM_GLSL
#define SYSTEM_GLSL

#include "sea/inputs.glsl"

const int COS2 = 0;
const int DONELAN_BANNER = 1;
const int MITSUYASU = 2;
const int HASSELMANN = 3;
const int COS_2S = 4;
const int FROM_TABLE = 5;

#define HAS_SPREADING(system, kind) \
    ((SPREADINGS >> kind & 1) != 0 && (SPREADINGS == 1 << kind || system.spreading == kind))

// A measured spectrum: rows even in log(omega), each D(theta) by sector and then S(omega).
layout(binding = 0) uniform sampler2D measured_table;

float sample_measured_column(int column, float omega) {
    int last = textureSize(measured_table, 0).y - 1;
    float along = log(omega / spectra.measured_omegas.x) /
                  log(spectra.measured_omegas.y / spectra.measured_omegas.x);
    float position = clamp(along, 0.0, 1.0) * float(last);
    int row = int(position);
    return mix(texelFetch(measured_table, ivec2(column, row), 0).x,
               texelFetch(measured_table, ivec2(column, min(row + 1, last)), 0).x,
               position - float(row));
}

int count_measured_sectors() {
    return textureSize(measured_table, 0).x - 1;
}

#endif
