// Writes and inspects VDB files.
#pragma once

#include "output/inspection.hpp"
#include "output/volume.hpp"
#include "platform/atomic_file.hpp"

namespace ocean {

class VdbWriter {
public:
    /// Loads the module. Throws Failure if it or OpenVDB is not installed.
    VdbWriter();

    /// Returns the file's size. The same voxels and metadata give the same bytes.
    std::uint64_t write(const std::filesystem::path& path, const Volume& volume,
                        const FrameMetadata& metadata, const CommitCheck& check);

private:
    decltype(&ocean_encode_vdb) encode_ = nullptr;
    std::string bytes_;
};

/// As inspect_frame(). It needs no module, and decodes no grid.
Inspection inspect_vdb(const std::filesystem::path& path, CheckLevel check_level, Image* image);

}  // namespace ocean
