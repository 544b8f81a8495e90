#include "output/pattern.hpp"

#include <array>
#include <regex>

#include "base/error.hpp"
#include "base/json.hpp"
#include "base/text.hpp"

namespace ocean {
namespace {

constexpr std::string_view map_token = "{map}";
// Leaves room in a 255-byte name for a map's name and the temporary suffix.
constexpr std::size_t max_pattern_length = 180;

std::string substitute_map(std::string text, std::string_view sequence) {
    for (std::size_t offset = 0; (offset = text.find(map_token, offset)) != std::string::npos;
         offset += sequence.size()) {
        text.replace(offset, map_token.size(), sequence);
    }
    return text;
}

// Such a name is meant as a file of that format, not as a directory.
bool has_other_format(const std::filesystem::path& output) {
    static const std::regex formats(
        R"(\.(usd[acz]?|abc|fbx|obj|gl(tf|b)|ply|stl|vdb|b?geo|blend|hip(nc|lc)?|m[ab]|png|jpe?g|)"
        R"(tiff?|tga|tx|hdr|dds|ktx2?|gif|mp4|mov|avi|mkv|webm|json|toml|csv|zip))");
    std::error_code ignored;
    return std::regex_match(to_lowercase(output.extension().string()), formats) &&
           !std::filesystem::is_directory(output, ignored);
}

}  // namespace

OutputPattern::OutputPattern(const std::filesystem::path& output, std::string_view extension) {
    const auto make_error = [&](std::string_view reason) {
        return InputError("-o {}: {}.", quote(output.string()), reason);
    };
    if (output.empty())
        throw make_error("name a directory, or a pattern such as out/{map}.####.exr");
    const bool is_pattern = to_lowercase(output.string()).ends_with(extension);
    if (!is_pattern && has_other_format(output)) {
        throw make_error(
            "a bake writes EXR sequences only. Name a directory, or a pattern such as "
            "out/{map}.####.exr. `ocean-bake usd` and `volume` make USD and VDB files, and "
            "`ocean-bake preview` renders images. For a directory of this name, end it with /");
    }
    directory_ = is_pattern || !output.has_filename() ? output.parent_path() : output;
    if (directory_.empty()) directory_ = ".";
    const std::string directory = directory_;
    if (std::regex_search(directory, std::regex(R"(\{map\}|###|%0\dd|\$F\d)"))) {
        throw make_error(fmt::format(
            "{{map}} and frame numbers can only stand in a file name that ends in {}", extension));
    }
    prefix_ = is_pattern ? output.filename().string() : "{map}.####.exr";
    if (prefix_.size() > max_pattern_length) throw make_error("the file name is too long");
    if (Json::parse(serialize_json(prefix_)) != prefix_)
        throw make_error("the file name must be UTF-8 text");

    static const std::regex frame_token(R"((#+)|%(?:0([1-9]))?d|\$F([1-9])?|\$\{F([1-9])?\})");
    const std::string name = prefix_;
    std::smatch token;
    if (!std::regex_search(name, token, frame_token)) return;
    const std::string width = token.str(2) + token.str(3) + token.str(4);
    digits_ =
        token[1].matched ? static_cast<int>(token.length(1)) : parse_number<int>(width).value_or(1);
    prefix_ = token.prefix();
    suffix_ = token.suffix();
    if (std::regex_search(suffix_, frame_token))
        throw make_error("keep only one of ####, %04d and $F4");
}

void OutputPattern::require_distinct(std::size_t sequences, std::size_t frames) const {
    if (frames > 1 && digits_ == 0) {
        throw InputError(
            "-o {}: every frame would get this name. Put ####, %04d or $F4 in it; $F4 needs single "
            "quotes in a shell.",
            quote(format_name()));
    }
    if (sequences > 1 && format_name() == format_name("")) {
        throw InputError("-o {}: every map and cascade would get this name. Put {{map}} in it.",
                         quote(format_name()));
    }
}

std::filesystem::path OutputPattern::get_manifest_path() const {
    // A token goes together with the separators before it, or after it at the start of the name.
    static const std::regex tokens(R"(^([._ -]*(\{map\}|#+))+[._ -]*|[._ -]*(\{map\}|#+))");
    std::string stem = format_name();
    stem = std::regex_replace(stem.erase(stem.rfind('.')), tokens, "");
    return directory_ / ((stem.empty() ? "ocean" : stem) + ".json");
}

std::filesystem::path OutputPattern::get_path(std::string_view sequence, int frame) const {
    const std::string number = digits_ > 0 ? fmt::format("{:0{}d}", frame, digits_) : "";
    return directory_ /
           (substitute_map(prefix_, sequence) + number + substitute_map(suffix_, sequence));
}

std::string OutputPattern::format_name(std::string_view sequence) const {
    return substitute_map(prefix_, sequence) + std::string(digits_, '#') +
           substitute_map(suffix_, sequence);
}

OutputPattern::Matcher OutputPattern::make_matcher(
    const std::vector<std::string>& sequences) const {
    const bool has_map_token = format_name() != format_name("");
    std::vector<std::array<std::string, 3>> templates;
    templates.reserve(sequences.size());
    for (const std::string& sequence : sequences) {
        templates.push_back({has_map_token ? sequence : "", substitute_map(prefix_, sequence),
                             substitute_map(suffix_, sequence)});
    }
    return [templates, digits = digits_](std::string_view name) -> std::optional<Match> {
        for (const auto& [sequence, prefix, suffix] : templates) {
            if (!name.starts_with(prefix) || !name.substr(prefix.size()).ends_with(suffix))
                continue;
            const auto number =
                name.substr(prefix.size(), name.size() - prefix.size() - suffix.size());
            const auto frame = parse_number<int>(number);
            if (digits == 0 ? number.empty()
                            : frame && fmt::format("{:0{}d}", *frame, digits) == number) {
                return Match{sequence, frame};
            }
        }
        return std::nullopt;
    };
}

}  // namespace ocean
