// Small spectrum files, made up for the tests. Each holds 0.24 m^2 of variance, peaking at 0.14 Hz.
#pragma once

#include <fmt/format.h>

#include <array>
#include <string>

namespace test {

constexpr double sample_variance = 0.24;
constexpr std::array sample_frequencies{0.10, 0.12, 0.14, 0.16, 0.18, 0.20, 0.22, 0.24};
constexpr std::array sample_energy{0.0, 2.0, 6.0, 2.5, 1.0, 0.4, 0.1, 0.0};

/// One row of an NDBC real-time file: the energy, or with a value, a direction file.
inline std::string make_realtime_row(const std::string& time, double value = -1) {
    std::string row = time + (value < 0 ? " 0.200" : "");
    for (std::size_t i = 0; i < sample_energy.size(); ++i) {
        row += fmt::format(" {:.3f} ({:.3f})", value < 0 ? sample_energy.at(i) : value,
                           sample_frequencies.at(i));
    }
    return row + " \n";
}

inline std::string make_realtime_file(double value = -1) {
    return "#YY  MM DD hh mm Sep_Freq  < spec_1 (freq_1) ... >\n" +
           make_realtime_row("2021 03 04 06 40", value) +
           make_realtime_row("2021 03 04 05 40", value);
}

inline std::string make_historical_file(const std::string& header, const std::string& time,
                                        double value = -1) {
    auto values = sample_energy;
    if (value >= 0) values.fill(value);
    return fmt::format("{} {:.4f}\n{} {}\n", header, fmt::join(sample_frequencies, " "), time,
                       fmt::join(values, " "));
}

/// Three locations, the first two empty, with all energy in the direction 60 of twelve.
inline std::string make_swan_file(const std::string& directions = "NDIR", bool timed = true) {
    std::string text = fmt::format(
        "SWAN   1   Swan standard spectral file\n$ a comment\n{}LOCATIONS\n 3\n 0 0\n 1 0\n 2 "
        "0\nRFREQ\n 8\n{}\n{}\n 12\n",
        timed ? "TIME\n 1\n" : "", fmt::join(sample_frequencies, "\n"), directions);
    for (int i = 0; i < 12; ++i) text += fmt::format("{}\n", 150 - 30 * i);
    text += "QUANT\n 1\nVaDens\nm2/Hz/degr\n -0.99E+02  exception value\n";
    for (const char* time : {"20210304.060000  date and time\n", "20210304.090000\n"}) {
        text += fmt::format("{}NODATA\nZERO\nFACTOR\n 0.1E-02\n", timed ? time : "");
        for (const double energy : sample_energy) {
            text += fmt::format("0 0 -99 {:.0f} 0 0\n0 0 0 0 0 0\n", energy / 30 * 1000);
        }
        if (!timed) break;
    }
    return text;
}

/// From 60 degrees, with a spread of 20.
inline std::string make_swan_1d_file() {
    std::string text = fmt::format(
        "SWAN "
        "1\nAFREQ\n8\n{}\nQUANT\n3\nVaDens\nm2/"
        "Hz\n-99\nNDIR\ndegr\n-999\nDSPRDEGR\ndegr\n-9\nLOCATION 1\n",
        fmt::join(sample_frequencies, "\n"));
    for (const double energy : sample_energy)
        text += energy > 0 ? fmt::format("{} 60 20\n", energy) : "-99 -999 -9\n";
    return text;
}

/// Two times, with all energy going to 240 degrees, one of twelve directions.
inline std::string make_ww3_file() {
    std::string text = fmt::format("'WAVEWATCH III SPECTRA' 8 12 1 'a grid'\n{}\n",
                                   fmt::join(sample_frequencies, " "));
    for (int i = 0; i < 12; ++i) text += fmt::format(" {:.2E}", (15 - i) % 12 * 0.523599);
    for (const char* time : {"20210304 060000", "20210304 070000"}) {
        text += fmt::format("\n{}\n'a buoy    ' -40.98-171.12 46.6 1.45 225.6 0.18 94.1\n", time);
        for (int i = 0; i < 96; ++i) {
            text += i / 8 == 7 ? fmt::format(" {:.4E}", sample_energy.at(i % 8) / 0.523599)
                               : " 0.261-101";
            if (i % 7 == 6) text += "\n";
        }
    }
    return text;
}

/// From 60 degrees.
inline std::string make_table_file() {
    std::string text = "frequency_hz,density_m2_per_hz,direction_from_deg,spread_deg\n";
    for (std::size_t i = 0; i < sample_energy.size(); ++i) {
        text += fmt::format("{},{},60,20\n", sample_frequencies.at(i), sample_energy.at(i));
    }
    return text;
}

}  // namespace test
