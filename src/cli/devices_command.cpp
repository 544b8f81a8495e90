#include "cli/commands.hpp"
#include "gl/context.hpp"

namespace ocean::cli {

Action define_devices(CLI::App& /*app*/) {
    return [] {
        const std::vector<gl::Device> devices = gl::list_devices();
        for (const gl::Device& device : devices) {
            if (!device.error.empty()) {
                fmt::print("{}  unusable  {}\n", device.index, device.error);
                continue;
            }
            fmt::print("{}  {:<8}  {}, OpenGL {}{}\n", device.index,
                       device.is_software ? "software" : "gpu", device.renderer, device.version,
                       device.is_assigned ? "" : " (hidden by CUDA_VISIBLE_DEVICES)");
        }
        return ExitStatus::success;
    };
}

}  // namespace ocean::cli
