#include "gl/context.hpp"

#include <glad/egl.h>
#include <glad/gl.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <limits>

#include "base/error.hpp"
#include "base/text.hpp"
#include "platform/environment.hpp"

namespace ocean::gl {
namespace {

constexpr const char* driver_advice =
    "For software rendering, install Mesa (Debian: apt install libegl1 libegl-mesa0 "
    "libgl1-mesa-dri). For a GPU, check its driver and access to /dev/dri; an NVIDIA container "
    "needs \"graphics\" in NVIDIA_DRIVER_CAPABILITIES.";

constexpr EGLAttrib not_cuda = std::numeric_limits<EGLAttrib>::max();

struct Candidate {
    int index;
    EGLenum platform;
    void* handle;
    bool maybe_gpu;
    EGLAttrib cuda_ordinal = not_cuda;
};

bool has_substring(const char* extensions, std::string_view name) {
    return extensions != nullptr && std::string_view(extensions).find(name) != std::string::npos;
}

// Mesa's surfaceless platform is the last resort: beside an NVIDIA GPU it renders in software.
std::vector<Candidate> find_candidates() {
    if (gladLoaderLoadEGL(EGL_NO_DISPLAY) == 0) {
        throw DeviceError("libEGL.so.1 is missing or has no driver. {}", driver_advice);
    }
    std::array<EGLDeviceEXT, 64> handles{};
    EGLint count = 0;
    if (eglQueryDevicesEXT != nullptr) eglQueryDevicesEXT(handles.size(), handles.data(), &count);

    std::vector<Candidate> candidates;
    bool has_software = false;
    for (int i = 0; i < count; ++i) {
        const char* extensions = eglQueryDeviceStringEXT(handles[i], EGL_EXTENSIONS);
        const bool is_software = has_substring(extensions, "EGL_MESA_device_software");
        has_software |= is_software;
        Candidate candidate{i, EGL_PLATFORM_DEVICE_EXT, handles[i], !is_software};
        EGLAttrib ordinal = 0;
        // Asking starts CUDA, which is slow, so it is done only when the answer matters.
        if (get_environment_variable("CUDA_VISIBLE_DEVICES") &&
            has_substring(extensions, "EGL_NV_device_cuda") &&
            eglQueryDeviceAttribEXT(handles[i], EGL_CUDA_DEVICE_NV, &ordinal) == EGL_TRUE) {
            candidate.cuda_ordinal = ordinal;
        }
        candidates.push_back(candidate);
    }
    if (!has_software && GLAD_EGL_MESA_platform_surfaceless != 0) {
        candidates.push_back({count, EGL_PLATFORM_SURFACELESS_MESA, nullptr, true});
    }
    return candidates;
}

const char* get_gl_string(GLenum name) {
    return reinterpret_cast<const char*>(glGetString(name));
}

EGLContext create_context(EGLDisplay display) {
    for (const EGLint on_reset : {EGL_LOSE_CONTEXT_ON_RESET, EGL_NO_RESET_NOTIFICATION}) {
        // clang-format off
        const std::array<EGLint, 9> attributes{
            EGL_CONTEXT_MAJOR_VERSION, 4,
            EGL_CONTEXT_MINOR_VERSION, 5,
            EGL_CONTEXT_OPENGL_PROFILE_MASK, EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT,
            EGL_CONTEXT_OPENGL_RESET_NOTIFICATION_STRATEGY, on_reset,
            EGL_NONE};
        // clang-format on
        EGLContext context = eglCreateContext(display, nullptr, EGL_NO_CONTEXT, attributes.data());
        if (context != EGL_NO_CONTEXT) return context;
    }
    return EGL_NO_CONTEXT;
}

// Describes the candidate in `device`, and returns its context, made current, if it works.
// Displays are never terminated: that unloads the driver, which leaks and takes time.
std::shared_ptr<void> open_candidate(const Candidate& candidate, Device& device) {
    device = {};
    device.index = candidate.index;
    EGLDisplay display = eglGetPlatformDisplayEXT(candidate.platform, candidate.handle, nullptr);
    if (display == EGL_NO_DISPLAY || eglInitialize(display, nullptr, nullptr) == EGL_FALSE) {
        device.error = "its driver does not start";
        return nullptr;
    }
    gladLoaderLoadEGL(display);
    eglBindAPI(EGL_OPENGL_API);
    std::shared_ptr<void> context(create_context(display), [display](EGLContext handle) {
        eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
        if (handle != EGL_NO_CONTEXT) eglDestroyContext(display, handle);
    });
    if (!context ||
        eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, context.get()) == EGL_FALSE ||
        gladLoadGL(eglGetProcAddress) < GLAD_MAKE_VERSION(4, 5)) {
        device.error = "it has no OpenGL 4.5 core profile";
        return nullptr;
    }
    device.renderer = get_gl_string(GL_RENDERER);
    device.version = get_gl_string(GL_VERSION);
    const char* renderer = device.renderer.c_str();
    device.is_software = has_substring(renderer, "llvmpipe") || has_substring(renderer, "softpipe");
    // EGL lists every GPU, but gives a CUDA ordinal only for those that the variable leaves
    // visible.
    device.is_assigned = !has_substring(get_gl_string(GL_VENDOR), "NVIDIA") ||
                         candidate.cuda_ordinal != not_cuda ||
                         !get_environment_variable("CUDA_VISIBLE_DEVICES");
    return context;
}

// Without this, Mesa's software device tries Direct3D 12 before llvmpipe, and under WSL it finds
// that.
void force_llvmpipe() {
    set_environment_variable("LIBGL_ALWAYS_SOFTWARE", "1");
}

// A driver with too old an OpenGL may stand in the software device's place, and llvmpipe behind it.
std::shared_ptr<void> open_or_fall_back(const Candidate& candidate, Device& device) {
    std::shared_ptr<void> context = open_candidate(candidate, device);
    if (context || candidate.maybe_gpu || get_environment_variable("LIBGL_ALWAYS_SOFTWARE"))
        return context;
    eglTerminate(eglGetPlatformDisplayEXT(candidate.platform, candidate.handle, nullptr));
    force_llvmpipe();
    return open_candidate(candidate, device);
}

DeviceError make_no_device_error(std::string_view requested, const std::vector<Device>& tried) {
    std::string found;
    for (const Device& device : tried) {
        found += fmt::format(" Device {}: {}{}.", device.index,
                             device.error.empty() ? device.renderer : device.error,
                             device.is_assigned ? "" : ", hidden by CUDA_VISIBLE_DEVICES");
    }
    return DeviceError("found no {} with OpenGL 4.5.{} {}", requested, found, driver_advice);
}

}  // namespace

std::optional<DeviceChoice> DeviceChoice::parse(std::string_view text) {
    const std::string word = to_lowercase(text);
    if (word == "auto") return DeviceChoice{};
    if (word == "gpu") return DeviceChoice{Kind::gpu};
    if (word == "software") return DeviceChoice{Kind::software};
    const auto number = parse_number<int>(word);
    if (!number || *number < 0) return std::nullopt;
    return DeviceChoice{Kind::indexed, *number};
}

std::vector<Device> list_devices() {
    std::vector<Device> devices;
    for (const Candidate& candidate : find_candidates()) {
        Device device;
        open_or_fall_back(candidate, device);
        // The surfaceless platform is usually a second way to a device already listed.
        const bool is_duplicate =
            candidate.platform == EGL_PLATFORM_SURFACELESS_MESA &&
            std::ranges::count(devices, device.renderer, &Device::renderer) > 0;
        if (!is_duplicate) devices.push_back(device);
    }
    if (std::ranges::none_of(devices, [](const Device& d) { return d.error.empty(); })) {
        throw make_no_device_error("device", devices);
    }
    return devices;
}

// Not a driver that runs on top of it, which names it later in the text.
bool is_llvmpipe() {
    return std::string_view(get_gl_string(GL_RENDERER)).starts_with("llvmpipe");
}

bool has_one_thread() {
    return is_llvmpipe() && get_environment_variable("LP_NUM_THREADS") == "0";
}

void limit_software_threads(int threads) {
    // With a pool of 0, llvmpipe works on the calling thread.
    set_environment_variable("LP_NUM_THREADS", std::to_string(threads == 1 ? 0 : threads));
}

Context::Context(DeviceChoice choice) {
    using Kind = DeviceChoice::Kind;
    if (choice.kind == Kind::software) force_llvmpipe();
    std::vector<Candidate> candidates = find_candidates();
    if (choice.kind == Kind::indexed) {
        std::erase_if(candidates, [&](const Candidate& c) { return c.index != choice.index; });
        if (candidates.empty()) {
            throw DeviceError("there is no device {}. `ocean-bake devices` lists them.",
                              choice.index);
        }
    }
    std::ranges::sort(candidates, {}, [&](const Candidate& c) {
        return std::tuple(c.maybe_gpu == (choice.kind == Kind::software), c.cuda_ordinal, c.index);
    });

    std::vector<Device> tried;
    for (const Candidate& candidate : candidates) {
        context_ = open_or_fall_back(candidate, device_);
        const bool has_requested_kind =
            choice.kind != (device_.is_software ? Kind::gpu : Kind::software);
        if (context_ && has_requested_kind && (device_.is_assigned || choice.kind == Kind::indexed))
            return;
        context_.reset();
        tried.push_back(device_);
    }
    if (choice.kind == Kind::gpu) throw make_no_device_error("GPU", tried);
    throw make_no_device_error(choice.kind == Kind::software ? "software device" : "device", tried);
}

void finish() {
    glFinish();
    check_errors();
}

void check_errors() {
    const GLenum error = glGetError();
    if (glGetGraphicsResetStatus() != GL_NO_ERROR || error == GL_CONTEXT_LOST) {
        throw DeviceError(
            "the OpenGL device was reset. Finished frames are valid: run the command again to go "
            "on, or add --device software.");
    }
    if (error == GL_OUT_OF_MEMORY) {
        throw Failure(
            "the OpenGL device is out of memory. Lower the resolution or bake fewer maps at once.");
    }
    if (error != GL_NO_ERROR) {
        throw Failure("OpenGL reported error {:#x}. Try --device software.", error);
    }
}

}  // namespace ocean::gl
