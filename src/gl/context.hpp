// A surfaceless OpenGL 4.5 context on a chosen EGL device.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace ocean::gl {

struct Device {
    int index = 0;
    std::string renderer;
    std::string version;
    bool is_software = false;
    bool is_assigned = true;  ///< False for a GPU that CUDA_VISIBLE_DEVICES gives to other jobs.
    std::string error;        ///< Why the device is unusable; empty if it works.
};

struct DeviceChoice {
    enum class Kind { best, gpu, software, indexed } kind = Kind::best;
    int index = 0;

    /// "auto", "gpu", "software" or a number.
    static std::optional<DeviceChoice> parse(std::string_view text);
};

/// Opens every device in turn. Throws DeviceError if none works.
std::vector<Device> list_devices();

/// Sets the size of llvmpipe's thread pool. Call it before the first context is made.
void limit_software_threads(int threads);

/// Of the current context.
bool is_llvmpipe();
bool has_one_thread();

/// Current on the creating thread for its whole lifetime.
class Context {
public:
    /// Throws DeviceError if no device fits.
    explicit Context(DeviceChoice choice = {});
    const Device& get_device() const { return device_; }

private:
    Device device_;
    std::shared_ptr<void> context_;
};

/// Throws if a command has failed or the device was reset, since a buffer then keeps its previous
/// contents. It does not wait for the device.
void check_errors();

/// Waits for all commands, then calls check_errors().
void finish();

}  // namespace ocean::gl
