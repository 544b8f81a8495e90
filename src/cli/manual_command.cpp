// The help, the man page, shell completion and docs/reference.md, all from the tables of options
// and keys.
#include <zlib.h>

#include <regex>
#include <set>

#include "cli/commands.hpp"
#include "settings/keys.hpp"
#include "settings/preset.hpp"

namespace ocean::cli {
namespace {

struct Entry {
    std::string name;
    std::string help;
};

struct KeyEntry {
    std::string name;
    std::string default_value;
    std::string allowed;
    std::string help;
};

const std::vector<Entry>& get_examples() {
    static const std::vector<Entry> list{
        {"ocean-bake breeze -o out -f 1-24", "Bake a second of a built-in sea."},
        {"ocean-bake presets gale > sea.toml", "Start a preset of your own."},
        {"ocean-bake preview sea.toml -o sea.png", "Look at it."},
        {"ocean-bake info sea.toml --set sea.height=3",
         "Print its statistics with one key changed."},
        {"ocean-bake sea.toml --maps displacement,normal,foam", "Bake three maps into sea/."},
        {"ocean-bake sea.toml --chunk 2/8", "Bake one farm task's chunk."},
    };
    return list;
}

constexpr const char* exit_statuses =
    "0 done, 1 failed, 2 bad command line or input file, 3 no usable OpenGL device, 4 could not "
    "write.";
constexpr const char* about_keys =
    "Every key is optional, and the value auto puts it back to its default.";

std::vector<KeyEntry> list_key_entries() {
    std::vector<KeyEntry> entries;
    Settings defaults;
    const auto add = [&](const std::string& prefix, const std::vector<Key<Settings>>& keys) {
        for (const auto& key : keys) {
            const Json default_value = key.field.write(defaults);
            entries.push_back(
                {prefix + key.name,
                 default_value.is_number() ? fmt::format("{:.6g}", default_value.get<double>())
                                           : serialize_json(default_value),
                 key.field.allowed + (key.field.is_animatable ? ", or keyframes" : ""), key.help});
        }
    };
    add("", get_setting_keys());
    for (const KeyArray& list : get_key_arrays()) {
        list.resize(defaults, 1);
        add(list.name + ".N.", list.keys(1));
    }
    return entries;
}

std::vector<const CLI::App*> list_visible_commands(const CLI::App& root) {
    auto commands =
        root.get_subcommands([](const CLI::App* command) { return !command->get_group().empty(); });
    commands.insert(commands.begin(), &root);
    return commands;
}

std::string format_usage(const CLI::App& command) {
    std::string usage =
        command.get_parent() == nullptr ? "ocean-bake" : "ocean-bake " + command.get_name();
    for (const CLI::Option* option : command.get_options()) {
        if (option->get_positional()) usage += " " + option->get_name();
    }
    return usage;
}

std::vector<Entry> list_option_entries(const CLI::App& command) {
    std::vector<Entry> entries;
    for (const CLI::Option* option : command.get_options()) {
        if (option == command.get_help_ptr()) continue;
        const bool takes_value = option->get_items_expected_max() > 0 && !option->get_positional();
        entries.push_back(
            {option->get_name(false, true) + (takes_value ? " " + option->get_type_name() : ""),
             option->get_description()});
    }
    return entries;
}

void print_markdown(const CLI::App& root) {
    fmt::print(
        "# Keys and options\n\n<!-- Made by `ocean-bake manual markdown`. -->\n\n## Keys\n\n{} In "
        "a preset, `swell.N` is the N-th `[[swell]]` table, and likewise for the others with an "
        "N.\n\n| "
        "key | default | allowed | meaning "
        "|\n|---|---|---|---|\n",
        about_keys);
    for (const KeyEntry& key : list_key_entries()) {
        fmt::print("| `{}` | `{}` | {} | {} |\n", key.name, key.default_value, key.allowed,
                   key.help);
    }
    for (const CLI::App* command : list_visible_commands(root)) {
        fmt::print("\n## `{}`\n\n{}.\n", format_usage(*command), command->get_description());
        const std::vector<Entry> options = list_option_entries(*command);
        if (!options.empty()) fmt::print("\n| option | meaning |\n|---|---|\n");
        for (const Entry& option : options) fmt::print("| `{}` | {} |\n", option.name, option.help);
    }
    fmt::print("\n## Exit status\n\n{}\n", exit_statuses);
}

void print_man_page(const CLI::App& root) {
    const auto escape_roff = [](const std::string& text) {
        return std::regex_replace(text, std::regex("-"), "\\-");
    };
    const auto print_item = [&](const Entry& entry) {
        fmt::print(".TP\n\\fB{}\\fR\n{}\n", escape_roff(entry.name), escape_roff(entry.help));
    };
    fmt::print(
        ".TH OCEAN-BAKE 1 \"\" \"ocean-bake {}\"\n.SH NAME\nocean\\-bake \\- {}\n.SH COMMANDS\n",
        OCEAN_BAKE_VERSION, root.get_description());
    for (const CLI::App* command : list_visible_commands(root)) {
        fmt::print(".SS {}\n{}.\n", escape_roff(format_usage(*command)),
                   command->get_description());
        std::ranges::for_each(list_option_entries(*command), print_item);
    }
    fmt::print(".SH EXAMPLES\n");
    std::ranges::for_each(get_examples(), print_item);
    fmt::print(".SH KEYS\n{}\n", about_keys);
    for (const KeyEntry& key : list_key_entries()) {
        print_item({key.name + " = " + key.default_value,
                    fmt::format("{} Takes {}.", key.help, key.allowed)});
    }
    fmt::print(".SH EXIT STATUS\n{}\n", exit_statuses);
}

void print_completion(const CLI::App& root) {
    std::vector<std::string> keys;
    std::vector<std::string> names;
    for (const auto& key : get_setting_keys()) keys.push_back(key.name + "=");
    for (const auto& [name, text] : get_built_in_presets()) names.push_back(name);
    const std::string presets = fmt::format("{}", fmt::join(names, " "));

    fmt::print(
        "# shellcheck shell=bash\n_ocean_bake() {{\n    local words\n    case ${{COMP_WORDS[1]}} "
        "in\n");
    auto commands = list_visible_commands(root);
    std::ranges::reverse(commands);
    for (const CLI::App* command : commands) {
        const bool takes_preset =
            command->get_option_no_throw("PRESET") != nullptr || command->get_name() == "presets";
        std::string words = takes_preset ? presets : "";
        for (const CLI::Option* option : command->get_options()) {
            if (!option->get_positional()) words += " " + option->get_name();
        }
        for (const CLI::App* other : list_visible_commands(*command)) {
            if (other != command) words += " " + other->get_name();
        }
        fmt::print("        {}) words='{}' ;;\n", command == &root ? "*" : command->get_name(),
                   words);
    }
    fmt::print(R"(    esac
    case $3 in
        --set) words='{}'; compopt -o nospace 2>/dev/null || true ;;
        --device) words='auto gpu software' ;;
        -o | --output) words= ;;
    esac
    mapfile -t COMPREPLY < <(compgen -W "$words" -- "$2")
}}
complete -o default -F _ocean_bake ocean-bake
)",
               fmt::join(keys, " "));
}

// For programs that offer controls. The main keys are those that an artist reaches for first.
void print_json(const CLI::App& /*root*/) {
    const std::set<std::string> main_keys{
        "seed",          "tile.variation", "time.speed",    "sea.spectrum", "sea.wind_speed",
        "sea.direction", "sea.choppiness", "sea.order",     "sea.height",   "sea.period",
        "sea.depth",     "foam.coverage",  "foam.lifetime", "foam.size",    "foam.streaks"};
    Json manual{{"version", OCEAN_BAKE_VERSION}};
    for (const auto& key : get_setting_keys()) {
        Json& entry = manual["keys"].emplace_back(Json{{"name", key.name},
                                                       {"help", key.help},
                                                       {"default", key.field.write({})},
                                                       {"allowed", key.field.allowed},
                                                       {"can_change", key.field.is_animatable},
                                                       {"is_main", main_keys.contains(key.name)}});
        if (!key.field.schema.is_null()) entry.update(key.field.schema);
    }
    for (const auto& [name, text] : get_built_in_presets()) {
        // A scene stores the number, which must not change as presets are added.
        const auto number =
            crc32_z(0, reinterpret_cast<const Bytef*>(name.data()), name.size()) % 1'000'000 + 1;
        manual["presets"].push_back(
            {{"name", name}, {"summary", get_preset_summary(text)}, {"number", number}});
    }
    fmt::print("{}\n", serialize_json(manual, 2));
}

}  // namespace

std::string make_help_footer() {
    std::string text = "Examples:\n";
    for (const Entry& example : get_examples()) {
        text += fmt::format("  {:<54}{}\n", example.name, example.help);
    }
    text += fmt::format("\nKeys, for presets and --set. {}\n", about_keys);
    for (const KeyEntry& key : list_key_entries()) {
        text += fmt::format("  {} = {}   ({})\n      {}\n", key.name, key.default_value,
                            key.allowed, key.help);
    }
    return text + fmt::format("\nExit status: {}", exit_statuses);
}

Action define_manual(CLI::App& app) {
    const CLI::Option* format = app.add_option("form")->required()->check(
        CLI::IsMember({"markdown", "man", "bash", "json"}));
    return [&app, format] {
        const auto name = format->as<std::string>();
        (name == "markdown" ? print_markdown
         : name == "man"    ? print_man_page
         : name == "json"   ? print_json
                            : print_completion)(*app.get_parent());
        return ExitStatus::success;
    };
}

}  // namespace ocean::cli
