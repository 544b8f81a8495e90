#include "settings/assignments.hpp"

#include <toml++/toml.h>

#include <algorithm>
#include <map>
#include <sstream>

#include "base/error.hpp"
#include "base/text.hpp"
#include "settings/keys.hpp"

namespace ocean {
namespace {

constexpr std::size_t max_key_depth = 8;

// toml++ recurses once for each part of a dotted key, without a limit. Decimal points, of which a
// value has one, and lines of comment are not counted.
void check_key_depth(std::string_view text, const std::string& origin) {
    constexpr int max_dot_count = 4000;
    const auto is_digit = [](char c) { return c >= '0' && c <= '9'; };
    int dots = 0;
    int number = 0;
    for (const std::string_view line : split(text, '\n')) {
        ++number;
        if (trim(line).starts_with('#')) continue;
        bool is_first = true;
        for (std::size_t i = 1; i + 1 < line.size(); ++i) {
            if (line[i] == '=' || line[i] == ',') is_first = true;
            if (line[i] != '.') continue;
            const bool is_decimal = is_digit(line[i - 1]) && is_digit(line[i + 1]);
            if (!std::exchange(is_first, false) || !is_decimal) ++dots;
        }
        if (dots > max_dot_count) {
            throw InputError("{}:{}: keys have over {} dots. A key looks like sea.wind_speed.",
                             origin, number, max_dot_count);
        }
    }
}

Json toml_to_json(const toml::node& node, std::size_t depth = 0) {
    if (const auto* list = node.as_array()) {
        Json items = Json::array();
        for (const toml::node& item : *list) items.push_back(toml_to_json(item, depth + 1));
        return items;
    }
    if (const auto* table = node.as_table()) {
        Json items = Json::object();
        for (const auto& [name, child] : *table) {
            if (depth < max_key_depth && items.size() <= max_path_keys)
                append_member(items, std::string(name.str()), toml_to_json(child, depth + 1));
        }
        return items;
    }
    if (const auto text = node.value_exact<std::string>()) return *text;
    if (const auto integer = node.value_exact<std::int64_t>()) return *integer;
    if (const auto number = node.value_exact<double>()) return *number;
    if (const auto flag = node.value_exact<bool>()) return *flag;
    std::ostringstream date;
    date << toml::node_view(node);
    return date.str();
}

std::string normalize_key(std::string_view key) {
    std::string name = to_lowercase(trim(key));
    std::ranges::replace(name, '-', '_');
    return name;
}

class PresetVisitor {
public:
    explicit PresetVisitor(std::filesystem::path name) : name_(std::move(name)) {}

    // An empty table is passed on too: an empty [[swell]] is a swell, and [seaa] is a mistake.
    void visit(const std::string& key, const toml::node& node) {
        const toml::table* table = node.as_table();
        const bool is_value = find_key(key).has_value();
        if (table != nullptr && !table->empty() && !is_value &&
            split(key, '.').size() < max_key_depth) {
            for (const auto& [name, child] : *table) {
                visit((key.empty() ? "" : key + ".") + normalize_key(name.str()), child);
            }
        } else if (node.is_array_of_tables() && !is_value) {
            // [[swell]] and [[Swell]] are two arrays to TOML; finish() numbers them as one.
            for (const toml::node& item : *node.as_array()) {
                tables_.emplace(get_line(item), Table{key, &item});
            }
        } else if (!key.empty()) {
            assignments_.emplace(get_line(node),
                                 Assignment{key, toml_to_json(node),
                                            fmt::format("{}:{}", name_.string(), get_line(node)),
                                            name_.parent_path()});
        }
    }

    std::vector<Assignment> take_assignments() {
        std::map<std::string, int> counts;
        while (!tables_.empty()) {
            const Table table = tables_.extract(tables_.begin()).mapped();
            visit(fmt::format("{}.{}", table.key, ++counts[table.key]), *table.node);
        }
        std::vector<Assignment> assignments;
        for (auto& [number, assignment] : assignments_)
            assignments.push_back(std::move(assignment));
        return assignments;
    }

private:
    struct Table {
        std::string key;
        const toml::node* node;
    };

    static std::size_t get_line(const toml::node& node) { return node.source().begin.line; }

    std::filesystem::path name_;
    std::multimap<std::size_t, Table> tables_;
    std::multimap<std::size_t, Assignment> assignments_;
};

}  // namespace

std::vector<Assignment> parse_preset(std::string text, const std::filesystem::path& name) {
    // TOML takes LF and CRLF, but not the lone CR of old Macs.
    if (text.find('\n') == std::string::npos) std::ranges::replace(text, '\r', '\n');
    check_key_depth(text, name);
    try {
        const toml::table root = toml::parse(text);
        PresetVisitor visitor(name);
        visitor.visit("", root);
        return visitor.take_assignments();
    } catch (const toml::parse_error& error) {
        const auto lines = split(text, '\n');
        const std::size_t line =
            std::clamp<std::size_t>(error.source().begin.line, 1, lines.size());
        throw InputError(
            "{}:{}: {} is not TOML ({}). A preset is UTF-8 text with lines such as wind_speed = "
            "12.5 and spectrum = \"jonswap\"; a path with backslashes goes in single quotes.",
            name.string(), line, quote(trim(lines[line - 1])), error.description());
    }
}

std::vector<Assignment> parse_stored_settings(const Json& settings,
                                              const std::filesystem::path& name) {
    std::vector<Assignment> assignments;
    const std::function<void(const std::string&, const Json&)> visit = [&](const std::string& key,
                                                                           const Json& value) {
        if (find_key(key)) {
            assignments.push_back({key, value, name.string(), name.parent_path()});
        } else if (value.is_structured()) {
            int number = 0;
            for (const auto& item : value.items()) {
                visit((key.empty() ? "" : key + ".") +
                          (value.is_array() ? std::to_string(++number) : item.key()),
                      item.value());
            }
        }
    };
    visit("", settings);
    return assignments;
}

Assignment parse_flag(std::string_view flag, std::string_view key, std::string_view text) {
    Assignment assignment{normalize_key(key), trim(text), std::string(flag), {}};
    // TOML would drop what follows a # or a line end.
    if (text.find_first_of("#\n") != std::string_view::npos) return assignment;
    if (const auto number = parse_number<double>(trim(text))) assignment.value = *number;
    check_key_depth(text, assignment.origin);
    try {
        const toml::table parsed = toml::parse(fmt::format("value = {}", text));
        const bool is_table =
            parsed.at("value").is_table() || parsed.at("value").is_array_of_tables();
        if (is_table && !find_key(assignment.key)) {
            throw InputError(
                "{}: {} cannot be a table here. Set its keys one at a time, as in --set "
                "swell.1.height=3.",
                flag, quote(key));
        }
        assignment.value = toml_to_json(parsed.at("value"));
    } catch (const toml::parse_error& error) {
        if (!trim(text).starts_with('{')) return assignment;
        throw InputError(
            "{}: {} is not a table of keyframes ({}). Write {}={{1=3,480=14}}, in quotes.", flag,
            quote(text), error.description(), key);
    }
    return assignment;
}

Assignment parse_set_flag(std::string_view text) {
    const std::size_t equals = text.find('=');
    if (equals == std::string_view::npos) {
        throw InputError("--set {}: write KEY=VALUE, as in --set sea.wind_speed=15.", quote(text));
    }
    return parse_flag("--set", text.substr(0, equals), text.substr(equals + 1));
}

std::string format_value(const Json& value) {
    if (value.is_string()) return quote(value.get<std::string>());
    if (value.is_number_float()) return fmt::format("{}", value.get<double>());
    if (value.is_object()) return value.empty() ? "an empty table" : "this table";
    if (!value.is_array()) return serialize_json(value);
    std::vector<std::string> items;
    for (const Json& item : value) {
        if (items.size() < 12) items.push_back(format_value(item));
    }
    return fmt::format("[{}{}]", fmt::join(items, ", "),
                       value.size() > items.size() ? ", ..." : "");
}

}  // namespace ocean
