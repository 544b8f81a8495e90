// OpenEXRCore's contexts, owned, and with their errors as exceptions.
#pragma once

#include <openexr.h>

#include <array>
#include <memory>

#include "base/error.hpp"
#include "output/exr_layout.hpp"
#include "platform/atomic_file.hpp"

namespace ocean::exr {

/// The library's codes, in the order of `Compression`.
constexpr std::array compressions{EXR_COMPRESSION_ZIP, EXR_COMPRESSION_NONE, EXR_COMPRESSION_ZIPS,
                                  EXR_COMPRESSION_PIZ, EXR_COMPRESSION_PXR24};

struct ContextDeleter {
    void operator()(exr_context_t context) const { exr_finish(&context); }
};
using Context = std::unique_ptr<std::remove_pointer_t<exr_context_t>, ContextDeleter>;

inline void check_result(exr_result_t result) {
    if (result == EXR_ERR_OUT_OF_MEMORY) throw std::bad_alloc();
    if (result != EXR_ERR_SUCCESS) {
        throw Failure("OpenEXR: {}", exr_get_default_error_message(result));
    }
}

/// Settings for a context that prints nothing.
inline exr_context_initializer_t make_quiet_initializer() {
    exr_context_initializer_t initializer = EXR_DEFAULT_CONTEXT_INITIALIZER;
    initializer.error_handler_fn = [](exr_const_context_t, exr_result_t, const char*) {};
    return initializer;
}

/// A file with its required attributes. The library writes to `sink`, or nowhere if that is null.
Context start_file(const ExrLayout& layout, FileSink* sink);

}  // namespace ocean::exr
