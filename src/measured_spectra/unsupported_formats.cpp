#include "measured_spectra/unsupported_formats.hpp"

#include <array>
#include <fstream>

#include "base/error.hpp"
#include "base/text.hpp"
#include "measured_spectra/record.hpp"

namespace ocean {
namespace {

struct UnsupportedFormat {
    std::string_view name;
    std::string_view engine;
    /// Either tells it: what its first bytes hold, in lower case, or how its name ends.
    std::string_view signature;
    std::string_view extension = {};
    bool is_at_start = false;
};

constexpr std::array<UnsupportedFormat, 11> unsupported_formats{{
    {"netCDF", "ENGINE", "cdf\1", {}, true},
    {"netCDF", "ENGINE", "cdf\2", {}, true},
    {"netCDF", "ENGINE", "cdf\5", {}, true},
    {"netCDF", "ENGINE", "\x89hdf", {}, true},
    {"GRIB", "era5", "grib", {}, true},
    {"a TRIAXYS buoy's report", "triaxys", "triaxys buoy data"},
    {"a Spotter buoy's data", "spotter", "\"spotterid\""},
    {"a Spotter buoy's data", "spotter", "variancedensity_0"},

    {"a Datawell buoy's spectrum", "datawell", {}, ".spt"},
    {"an Octopus spectrum", "octopus", "nfreqs,", ".oct"},
    {"a MATLAB file", "xwaves", "matlab 5.0 mat-file", {}, true},
}};

std::string quote_for_shell(const std::string& text) {
    std::string quoted = "'";
    for (const char c : text) quoted += c == '\'' ? "'\\''" : std::string(1, c);
    return quoted + "'";
}

}  // namespace

void reject_unsupported_format(const std::filesystem::path& file) {
    std::error_code ignored;
    if (!std::filesystem::is_regular_file(file, ignored)) return;
    std::string head(4096, '\0');
    head.resize(std::ifstream(file, std::ios::binary).read(head.data(), std::ssize(head)).gcount());
    head = to_lowercase(head);
    if (head.starts_with("\xff\xfe") || head.starts_with("\xfe\xff") ||
        head.starts_with("pk\3\4")) {
        throw InputError(
            "{}: this is a workbook, an archive or UTF-16 text. Save or unpack it as CSV, in "
            "UTF-8.",
            file.string());
    }
    for (const UnsupportedFormat& format : unsupported_formats) {
        const std::size_t offset =
            format.signature.empty() ? std::string::npos : head.find(format.signature);
        const bool has_signature = format.is_at_start ? offset == 0 : offset != std::string::npos;
        const bool has_extension = !format.extension.empty() &&
                                   to_lowercase(file.extension().string()) == format.extension;
        if ((!has_signature && !has_extension) || head.starts_with("swan") || is_triaxys(head))
            continue;
        const bool is_grib = format.name == "GRIB";
        const std::string source = quote_for_shell(file.string());
        throw InputError(
            "{}: this is {}, which is not read here. Convert it with the Python package "
            "wavespectra (pip install wavespectra netCDF4), and set sea.file to the result: "
            "{}wavespectra convert format {} {} sea.spec swan{}",
            file.string(), format.name,
            is_grib ? fmt::format("grib_to_netcdf -o sea.nc {} && ", source) : "",
            is_grib ? "sea.nc" : source, format.engine,
            format.engine == "ENGINE"
                ? "  (ENGINE is what wrote it: era5, ww3, ncswan, wwm or ndbc)"
                : "");
    }
}

}  // namespace ocean
