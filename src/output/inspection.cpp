#include "output/inspection.hpp"

#include "base/error.hpp"
#include "base/text.hpp"
#include "output/exr_inspector.hpp"
#include "output/vdb.hpp"

namespace ocean {
namespace {

struct FileFormat {
    std::string_view extension;
    Inspection (*inspect)(const std::filesystem::path&, CheckLevel, Image*);
};

constexpr std::array file_formats{FileFormat{".exr", inspect_exr}, FileFormat{".vdb", inspect_vdb}};

}  // namespace

Inspection inspect_frame(const std::filesystem::path& path, CheckLevel check_level, Image* image) {
    const std::string name = to_lowercase(path.filename().native());
    for (const FileFormat& format : file_formats) {
        if (name.ends_with(format.extension)) return format.inspect(path, check_level, image);
    }
    throw std::logic_error("no format has the name " + name);
}

Image read_frame(const std::filesystem::path& path) {
    Image image;
    if (inspect_frame(path, CheckLevel::pixels, &image).state == Inspection::State::valid)
        return image;
    throw Failure("{} is not a valid frame. `ocean-bake verify` says how to repair it.",
                  path.string());
}

}  // namespace ocean
