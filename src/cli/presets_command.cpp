#include "cli/commands.hpp"
#include "settings/preset.hpp"

namespace ocean::cli {

Action define_presets(CLI::App& app) {
    const auto name = std::make_shared<std::string>();
    app.add_option("NAME", *name, "The preset to print")->type_name("");
    return [name] {
        if (!name->empty()) {
            fmt::print("{}", get_built_in_preset(*name));
            return ExitStatus::success;
        }
        for (const auto& [preset_name, text] : get_built_in_presets()) {
            fmt::print("{:<15}{}\n", preset_name, get_preset_summary(text));
        }
        return ExitStatus::success;
    };
}

}  // namespace ocean::cli
