// Lets C++ include the shaders' uniform declarations, the `inputs.glsl` files, so that no struct is
// declared twice and a misspelt name fails to compile in both languages.
//
// Such a file holds structs, each followed by UNIFORMS(Type, name, binding). With the types below,
// C++ lays a struct out as std140 does. Others, such as vec3, do not compile or fail the check of
// sizes in Program::set().
#pragma once

#include <glm/mat4x4.hpp>
#include <glm/vec2.hpp>
#include <glm/vec4.hpp>

namespace ocean::glsl {

using vec2 [[gnu::aligned(8)]] = glm::vec2;
using ivec2 [[gnu::aligned(8)]] = glm::ivec2;
using uvec2 [[gnu::aligned(8)]] = glm::uvec2;
using vec4 [[gnu::aligned(16)]] = glm::vec4;
using ivec4 [[gnu::aligned(16)]] = glm::ivec4;
using uvec4 [[gnu::aligned(16)]] = glm::uvec4;
using mat4 [[gnu::aligned(16)]] = glm::mat4;

}  // namespace ocean::glsl

#define UNIFORMS(Type, name, index)         \
    constexpr int binding_of(const Type&) { \
        return index;                       \
    }
