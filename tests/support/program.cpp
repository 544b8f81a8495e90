#include "support/program.hpp"

#include <ImfChannelList.h>
#include <ImfFrameBuffer.h>
#include <ImfHeader.h>
#include <ImfInputFile.h>
#include <sys/wait.h>

#include <fstream>
#include <numeric>
#include <sstream>

namespace test {
namespace {

std::string format_flags(const std::string& keys) {
    std::string flags = "empty.toml --set output.axes=z-up";
    std::istringstream words(keys);
    for (std::string word; words >> word;) flags += " --set '" + word + "'";
    return flags;
}

}  // namespace

double Plane::get_mean() const {
    return std::accumulate(values.begin(), values.end(), 0.0) / static_cast<double>(values.size());
}

double Plane::get_rms() const {
    return std::sqrt(std::inner_product(values.begin(), values.end(), values.begin(), 0.0)) / size;
}

double Plane::get_peak() const {
    double largest = 0;
    for (const double value : values) {
        largest = std::isnan(value) ? value : std::max(largest, std::abs(value));
    }
    return largest;
}

Plane operator-(const Plane& a, const Plane& b) {
    Plane result = a;
    for (std::size_t i = 0; i < a.values.size(); ++i) result.values[i] -= b.values.at(i);
    return result;
}

Plane operator*(double factor, const Plane& plane) {
    Plane result = plane;
    for (double& value : result.values) value *= factor;
    return result;
}

double compute_correlation(const Plane& a, const Plane& b) {
    const auto variance = [](const Plane& p) {
        return p.get_rms() * p.get_rms() - p.get_mean() * p.get_mean();
    };
    return (variance(a) + variance(b) - variance(a - b)) /
           (2 * std::sqrt(variance(a) * variance(b)));
}

Pixels read_exr(const fs::path& path) {
    Imf::InputFile file(path.c_str());
    const int size = file.header().dataWindow().max.x + 1;
    const std::string names = file.header().channels().findChannel("Y") != nullptr ? "Y" : "RGB";
    std::vector<std::vector<float>> channels(names.size(), std::vector<float>(1UL * size * size));
    Imf::FrameBuffer buffer;
    for (std::size_t i = 0; i < names.size(); ++i) {
        buffer.insert(names.substr(i, 1),
                      Imf::Slice(Imf::FLOAT, reinterpret_cast<char*>(channels[i].data()),
                                 sizeof(float), sizeof(float) * size, 1, 1, NAN));
    }
    file.setFrameBuffer(buffer);
    file.readPixels(0, size - 1);
    Pixels pixels;
    for (const auto& channel : channels) pixels.push_back({size, {channel.begin(), channel.end()}});
    return pixels;
}

void skip_suite(const std::string& reason) {
    fmt::print("Skipped: {}\n", reason);
    std::exit(77);
}

std::string Sandbox::run_expecting_error(int status, const std::string& arguments) const {
    const ProcessResult result = run(arguments);
    CHECK_MESSAGE(result.status == status, arguments, "\n", result.out, result.err);
    return result.out + result.err;
}

Sandbox::Sandbox() {
    REQUIRE_MESSAGE(std::getenv("OCEAN_BAKE") != nullptr,
                    "set OCEAN_BAKE to the program, or use ctest");
    std::string name = fs::temp_directory_path() / "ocean-bake-test-XXXXXX";
    REQUIRE(mkdtemp(name.data()) != nullptr);
    directory_ = name;
    write_file("empty.toml", "");
}

Sandbox::~Sandbox() {
    std::error_code ignored;
    fs::remove_all(directory_, ignored);
}

void Sandbox::write_file(const std::string& name, const std::string& text) const {
    fs::create_directories(get_path(name).parent_path());
    std::ofstream(get_path(name), std::ios::binary) << text;
}

std::string Sandbox::read_file(const std::string& name) const {
    std::ostringstream text;
    text << std::ifstream(get_path(name), std::ios::binary).rdbuf();
    return text.str();
}

std::map<std::string, std::string> Sandbox::read_directory(const std::string& directory) const {
    std::map<std::string, std::string> files;
    for (const auto& entry : fs::directory_iterator(get_path(directory))) {
        files[entry.path().filename()] = read_file(entry.path());
    }
    return files;
}

ProcessResult Sandbox::run_shell(const std::string& command) const {
    write_file("command.sh", command);
    const int status = std::system(
        fmt::format("cd '{}' && bash command.sh >stdout 2>stderr", directory_.string()).c_str());
    return {WEXITSTATUS(status), read_file("stdout"), read_file("stderr")};
}

ProcessResult Sandbox::run_checked(const std::string& arguments) const {
    ProcessResult result = run(arguments);
    REQUIRE_MESSAGE(result.status == 0, arguments, "\n", result.out, result.err);
    return result;
}

std::string Sandbox::bake(const std::string& keys, const std::string& flags) {
    std::string directory = fmt::format("bake{}", ++bake_count_);
    run_checked(fmt::format("{} -o {} {}", format_flags(keys), directory, flags));
    return directory;
}

Json Sandbox::get_info(const std::string& keys) const {
    return Json::parse(run_checked("info --json " + format_flags(keys)).out);
}

Pixels Sandbox::read_frame(const std::string& directory, int frame_number,
                           const std::string& map) const {
    return read_exr(get_path(fmt::format("{}/{}.{:04}.exr", directory, map, frame_number)));
}

Pixels Sandbox::bake_frame(const std::string& keys, int frame_number, const std::string& map) {
    return read_frame(bake(keys, fmt::format("-f {} --maps {}", frame_number, map)), frame_number,
                      map);
}

}  // namespace test
