#include "store/solution_store.hpp"

#include <regex>

#include "base/text.hpp"
#include "output/exr_encoder.hpp"
#include "settings/description.hpp"

namespace ocean {
namespace {

// A solution is stored as the rows of an image, and its metadata's frame field holds its length.
constexpr int solution_width = 8192;

std::optional<std::vector<float>> read_solution(const std::filesystem::path& path) {
    Image image;
    const Inspection found = inspect_frame(path, CheckLevel::pixels, &image);
    if (found.state != Inspection::State::valid || found.metadata->frame < 0 ||
        std::cmp_greater(found.metadata->frame, image.storage->size()))
        return std::nullopt;
    image.storage->resize(found.metadata->frame);
    return std::move(*image.storage);
}

}  // namespace

SolutionStore::SolutionStore(OutputPattern pattern, const BakeDescriptor& descriptor)
    : pattern_(std::move(pattern)) {
    Json sea = filter_description(descriptor.settings, get_shelter_map());
    sea.erase("output");
    settings_["heroes"] = serialize_json(sea);
    for (const LayerDescriptor& layer : descriptor.layers) {
        sea["layer"] = layer.digest;
        settings_[layer.name] = serialize_json(sea);
    }
}

std::filesystem::path SolutionStore::get_path(const std::string& name) const {
    return pattern_.get_manifest_path().replace_extension(fmt::format(
        "{}-{}.solved.exr", name, compute_text_digest(settings_.at(name)).substr(0, 12)));
}

std::vector<std::filesystem::path> SolutionStore::list_paths() const {
    std::vector<std::filesystem::path> all;
    for (const auto& [name, settings] : settings_) all.push_back(get_path(name));
    return all;
}

std::vector<float> SolutionStore::load_or_solve(const std::string& name,
                                                const std::function<std::vector<float>()>& solve) {
    if (auto stored = read_solution(get_path(name))) return std::move(*stored);
    return pending_[name] = solve();
}

bool SolutionStore::write_pending() {
    bool is_first = true;
    for (auto& [name, values] : std::exchange(pending_, {})) {
        const std::filesystem::path path = get_path(name);
        const int length = static_cast<int>(values.size());
        const int rows = length / solution_width + 1;
        values.resize(std::size_t{1} * solution_width * rows);
        ExrEncoder encoder;
        const EncodedImage encoded = encoder.encode(
            {solution_width, rows, "Y", PixelType::full, Compression::none, false, false},
            {solution_width, rows, {{'Y', values.data()}}});
        make_directory(pattern_.get_directory());
        write_exr(path, encoded, {format_version, name, length, settings_.at(name)}, {1, 1}, [&] {
            if (std::error_code ignored; !std::filesystem::exists(path, ignored))
                return Commit::create;
            if (!read_solution(path)) return Commit::replace;
            is_first = false;
            return Commit::discard;
        });
    }
    return is_first;
}

void SolutionStore::remove_stale() const {
    static const std::regex name_pattern(R"(\w+-[0-9a-f]{12}\.solved\.exr)");
    const std::string prefix = pattern_.get_manifest_path().stem().string() + ".";
    const std::vector<std::filesystem::path> current = list_paths();
    std::error_code ignored;
    for (const auto& entry :
         std::filesystem::directory_iterator(pattern_.get_directory(), ignored)) {
        const std::string name = entry.path().filename();
        if (name.starts_with(prefix) &&
            std::regex_match(name.substr(prefix.size()), name_pattern) &&
            std::ranges::count(current, entry.path()) == 0) {
            std::filesystem::remove(entry.path(), ignored);
        }
    }
}

}  // namespace ocean
