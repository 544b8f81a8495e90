#include "output/vdb.hpp"

#include <dlfcn.h>
#include <isa-l/crc.h>

#include <fstream>

#include "base/error.hpp"
#include "base/json.hpp"
#include "base/text.hpp"

namespace ocean {
namespace {

// A file starts with its versions and a random tag. Then come the metadata, in the order of their
// names, each as its name, its type and its value, after their lengths.
constexpr std::size_t tag_start = 21;
constexpr std::string_view length_name = "oceanBake:bytes";
constexpr std::string_view label_name = "oceanBake:label";
// The CRC-32 of all bytes after its own value. Files of model 1 lack it.
constexpr std::string_view checksum_name = "oceanBake:payloadCrc";
constexpr std::size_t checksum_digits = 8;
constexpr std::size_t name_to_value = 4 + std::string_view("string").size() + 4;
constexpr std::size_t length_digits = 16;
constexpr std::size_t name_start = tag_start + 36 + 4 + 4;
constexpr std::size_t length_start = name_start + length_name.size() + name_to_value;
constexpr std::size_t label_start =
    length_start + length_digits + 4 + label_name.size() + name_to_value;

// `file` is positioned at the end of the oceanBake:label entry.
bool has_valid_checksum(std::ifstream& file) {
    std::string entry(4 + checksum_name.size() + name_to_value + checksum_digits, '\0');
    file.read(entry.data(), std::ssize(entry));
    if (entry.compare(4, checksum_name.size(), checksum_name) != 0) return true;
    std::uint32_t crc = 0;
    std::vector<char> buffer(1 << 20);
    while (file.read(buffer.data(), std::ssize(buffer)).gcount() > 0)
        crc = crc32_gzip_refl(crc, reinterpret_cast<const std::uint8_t*>(buffer.data()),
                              file.gcount());
    return entry.ends_with(fmt::format("{:08x}", crc));
}

}  // namespace

VdbWriter::VdbWriter() {
    void* module = dlopen("libocean-bake-vdb.so", RTLD_NOW);
    if (module != nullptr)
        encode_ = reinterpret_cast<decltype(encode_)>(dlsym(module, "ocean_encode_vdb"));
    if (encode_ != nullptr) return;
    throw Failure(
        "`volume` needs OpenVDB, and the module that uses it cannot be loaded ({}). Install "
        "libopenvdb-dev and libboost-dev, and build ocean-bake again.",
        dlerror());  // NOLINT(concurrency-mt-unsafe): glibc keeps one for each thread.
}

std::uint64_t VdbWriter::write(const std::filesystem::path& path, const Volume& volume,
                               const FrameMetadata& metadata, const CommitCheck& check) {
    // It ends with its line, so that it can be read without its length.
    const std::string text = serialize_json({{"format_version", metadata.version},
                                             {"frame", metadata.frame},
                                             {"settings", parse_json(metadata.settings)}}) +
                             "\n";
    encode_(volume,
            {{std::string(length_name), std::string(length_digits, '0')},
             {std::string(label_name), text},
             {std::string(checksum_name), std::string(checksum_digits, '0')}},
            bytes_);
    if (bytes_.compare(label_start, text.size(), text) != 0)
        throw Failure("this OpenVDB lays its files out in a new way. Build with OpenVDB 10.");
    bytes_.replace(length_start, length_digits,
                   fmt::format("{:0{}}", bytes_.size(), length_digits));
    const std::size_t payload_start =
        label_start + text.size() + 4 + checksum_name.size() + name_to_value + checksum_digits;
    const std::uint32_t crc =
        crc32_gzip_refl(0, reinterpret_cast<const std::uint8_t*>(&bytes_[payload_start]),
                        bytes_.size() - payload_start);
    bytes_.replace(payload_start - checksum_digits, checksum_digits, fmt::format("{:08x}", crc));
    std::string tag = compute_text_digest(text) + compute_text_digest(metadata.settings);
    for (const std::size_t dash : {8, 13, 18, 23}) tag.insert(dash, 1, '-');
    bytes_.replace(tag_start, tag.size(), tag);
    return write_atomically(
        path, [&](FileSink& sink) { sink.write(bytes_.data(), bytes_.size(), 0); }, check);
}

Inspection inspect_vdb(const std::filesystem::path& path, CheckLevel check_level,
                       Image* /*image*/) {
    using enum Inspection::State;
    std::error_code error;
    if (std::filesystem::symlink_status(path, error).type() ==
        std::filesystem::file_type::not_found)
        return {absent};
    const std::uintmax_t size = std::filesystem::file_size(path, error);
    if (error) return {unrecognized};
    std::ifstream file(path, std::ios::binary);
    if (!file) return {.state = unreadable, .error = errno};
    std::string start(label_start, '\0');
    file.read(start.data(), label_start);
    if (start.find_first_not_of('\0') == std::string::npos || (!file && start.starts_with(" BDV")))
        return {truncated};
    if (start.compare(name_start, length_name.size(), length_name) != 0) return {unrecognized};
    std::string line;
    std::getline(file, line);
    const Json metadata = parse_json(line);
    if (!metadata.contains("settings")) return {truncated};
    const auto expected_size =
        parse_number<std::uintmax_t>(start.substr(length_start, length_digits));
    Inspection::State state = size < expected_size    ? truncated
                              : size == expected_size ? valid
                                                      : edited;
    if (state == valid && check_level == CheckLevel::pixels && !has_valid_checksum(file))
        state = damaged;
    return {state, FrameMetadata{metadata.value("format_version", 0), "volume",
                                 metadata.value("frame", 0), serialize_json(metadata["settings"])}};
}

}  // namespace ocean
