#include "usd/usda_writer.hpp"

#include <regex>

#include "base/error.hpp"
#include "base/json.hpp"
#include "base/text.hpp"

namespace ocean {

void UsdaWriter::write_block(std::string_view head, const std::function<void()>& body) {
    write_line("{} {{", head);
    ++depth_;
    body();
    --depth_;
    write_line("}}");
}

void UsdaWriter::flush() {
    sink_(text_);
    text_.clear();
}

void UsdaWriter::write_animated(std::string_view declaration, std::span<const int> frames,
                                bool is_stepped, const std::function<std::string(int)>& value) {
    std::vector<std::string> values(frames.size());
    std::ranges::transform(frames, values.begin(), value);
    // This is what is read at no time in particular.
    write_line("{} = {}", declaration, values.front());
    if (std::ranges::count(values, values.front()) == std::ssize(values)) return;
    write_block(fmt::format("{}.timeSamples =", declaration), [&] {
        for (std::size_t i = 0; i < frames.size(); ++i) {
            const bool is_new = i == 0 || values[i] != values[i - 1];
            const bool ends = i + 1 == frames.size() || values[i] != values[i + 1];
            if (!is_stepped && (is_new || ends)) write_line("{}: {},", frames[i], values[i]);
            if (!is_stepped || !is_new) continue;
            // USD holds an asset, but would blend numbers.
            if (i > 0 && !values[i].starts_with('@'))
                write_line("{:.4f}: {},", frames[i] - 0.5001, values[i - 1]);
            write_line("{:.1f}: {},", frames[i] - 0.5, values[i]);
        }
    });
}

std::string format_usd_value(const shader_graph::Triple& value, bool is_vector) {
    return is_vector ? fmt::format("({:.9g})", fmt::join(value, ", "))
                     : fmt::format("{:.9g}", value[0]);
}

std::string format_asset_path(const std::filesystem::path& file,
                              const std::filesystem::path& directory) {
    const std::string path = fmt::format("./{}", file.lexically_relative(directory).string());
    static const std::regex invalid_characters(
        R"([\x01-\x1f\x7f\\]|<UDIM>|<UVTILE>|:SDF_FORMAT_ARGS:)");
    if (std::regex_search(path, invalid_characters) || Json::parse(serialize_json(path)) != path) {
        throw InputError(
            "USD cannot name {}: a path must be UTF-8 text with no backslash, control character or "
            "<UDIM>. Bake under another name.",
            quote(path));
    }
    if (path.find('@') == std::string::npos) return fmt::format("@{}@", path);
    return fmt::format("@@@{}@@@", std::regex_replace(path, std::regex("@@@"), "\\@@@"));
}

}  // namespace ocean
