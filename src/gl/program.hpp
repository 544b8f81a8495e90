// Programs built from the embedded shaders.
#pragma once

#include <glm/vec3.hpp>

#include <map>
#include <span>
#include <string>
#include <variant>
#include <vector>

#include "gl/objects.hpp"

namespace ocean::gl {

using Defines = std::map<std::string, std::variant<int, std::string>>;

/// Each shader gets the version line, `defines` and common/uniforms.glsl put before it, and each
/// `#include` resolved, once, against the shaders directory.
class Program {
public:
    struct Stage {
        std::string name;  ///< Its extension says which stage it is: .comp, .vert or .frag.
        std::string text;
    };

    Program(const std::vector<Stage>& stages, const Defines& defines);
    /// A compute program from a file in the shaders directory.
    explicit Program(const std::string& path, const Defines& defines = {});

    static Stage load_stage(const std::string& path);

    /// Takes structs declared with UNIFORMS. Blocks that the program does not use are skipped.
    /// Throws std::logic_error if a block's size differs between C++ and the driver.
    template <class... Blocks>
    void set_uniforms(const Blocks&... blocks) const {
        (upload(binding_of(blocks), &blocks, sizeof blocks), ...);
    }

    /// Throws std::logic_error if a block that it uses was never set.
    void bind() const;

    /// Runs at least `width` by `height` invocations, whose writes all later commands see.
    void dispatch(int width, int height = 1) const;

private:
    struct Block {
        std::string name;
        std::size_t size;
        Handle buffer;
        std::string contents;
    };

    void find_blocks();
    void upload(int binding, const void* data, std::size_t size) const;

    Handle handle_;
    glm::ivec3 group_size_{1};
    mutable std::map<int, Block> blocks_;
};

/// Compute programs, each compiled on first use.
class ProgramCache {
public:
    const Program& get(const std::string& path, const Defines& defines = {}) {
        return programs_.try_emplace({path, defines}, path, defines).first->second;
    }

private:
    std::map<std::pair<std::string, Defines>, Program> programs_;
};

}  // namespace ocean::gl
