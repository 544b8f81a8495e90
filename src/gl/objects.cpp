#include "gl/objects.hpp"

#include <sys/mman.h>

#include <algorithm>
#include <cstdlib>

#include "base/error.hpp"
#include "gl/context.hpp"

namespace ocean::gl {
namespace {

Handle create_texture(GLenum target) {
    GLuint id = 0;
    glCreateTextures(target, 1, &id);
    return {id, glDeleteTextures};
}

void require_device_limit(GLenum name, std::size_t required, const char* what) {
    GLint64 limit = 0;
    glGetInteger64v(name, &limit);
    if (std::cmp_less_equal(required, limit)) return;
    throw DeviceError(
        "this needs {} of {}, and the device allows {}. Lower the resolution or use --device "
        "software.",
        what, required, limit);
}

// Faulting in small pages is a tenth of a short bake at 4096 texels. Smaller buffers lose by huge
// ones, whose rows then fall in the same sets of the cache. Null where they would not gain.
std::shared_ptr<float> allocate_huge_pages(std::size_t bytes) {
    constexpr std::size_t huge_page = 2U << 20;
    if (bytes < 16 * huge_page || bytes % huge_page != 0 || GLAD_GL_AMD_pinned_memory == 0 ||
        !is_llvmpipe())
        return nullptr;
    void* start = std::aligned_alloc(huge_page, bytes);
    if (start == nullptr) throw std::bad_alloc();
    madvise(start, bytes, MADV_HUGEPAGE);
    return {static_cast<float*>(start), std::free};
}

}  // namespace

Handle make_texture(GLenum format, int width, int height, int levels, int slices) {
    require_device_limit(GL_MAX_TEXTURE_SIZE, std::max(width, height), "a texture size");
    Handle texture = create_texture(slices > 0 ? GL_TEXTURE_2D_ARRAY : GL_TEXTURE_2D);
    if (slices > 0) {
        glTextureStorage3D(texture.id(), levels, format, width, height, slices);
    } else {
        glTextureStorage2D(texture.id(), levels, format, width, height);
    }
    glTextureParameteri(texture.id(), GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    glTextureParameteri(texture.id(), GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    return texture;
}

void set_linear_filter(const Handle& texture, GLint wrap, bool has_mipmaps) {
    glTextureParameteri(texture.id(), GL_TEXTURE_MIN_FILTER,
                        has_mipmaps ? GL_LINEAR_MIPMAP_LINEAR : GL_LINEAR);
    glTextureParameteri(texture.id(), GL_TEXTURE_MAG_FILTER, GL_LINEAR);
    glTextureParameteri(texture.id(), GL_TEXTURE_WRAP_S, wrap);
    glTextureParameteri(texture.id(), GL_TEXTURE_WRAP_T, wrap);
}

Buffer::Buffer(std::size_t float_count, Memory memory)
    : size_(float_count),
      own_memory_(allocate_huge_pages(float_count * sizeof(float))),
      buffer_(glCreateBuffers, glDeleteBuffers) {
    constexpr GLbitfield mapped = GL_MAP_READ_BIT | GL_MAP_PERSISTENT_BIT | GL_MAP_COHERENT_BIT;
    const auto bytes = static_cast<GLsizeiptr>(float_count * sizeof(float));
    if (own_memory_) {
        data_ = own_memory_.get();
        glBindBuffer(GL_EXTERNAL_VIRTUAL_MEMORY_BUFFER_AMD, id());
        glBufferData(GL_EXTERNAL_VIRTUAL_MEMORY_BUFFER_AMD, bytes, data_, GL_DYNAMIC_COPY);
    } else if (memory == Memory::host) {
        glNamedBufferStorage(id(), bytes, nullptr, mapped | GL_CLIENT_STORAGE_BIT);
        data_ = static_cast<float*>(glMapNamedBufferRange(id(), 0, bytes, mapped));
    } else {
        glNamedBufferStorage(id(), bytes, nullptr, GL_DYNAMIC_STORAGE_BIT);
    }
    check_errors();
    texture_ = make_view(GL_RGBA32F);
}

void Buffer::fill(float value, std::size_t first, std::size_t count) const {
    glClearNamedBufferSubData(id(), GL_R32F, static_cast<GLintptr>(first * sizeof(float)),
                              static_cast<GLsizeiptr>(count * sizeof(float)), GL_RED, GL_FLOAT,
                              &value);
}

bool Buffer::requires_staging_copy() const {
    return data_ != nullptr && !is_llvmpipe();
}

void Buffer::copy(const Buffer& other, std::size_t first, std::size_t count) const {
    const auto offset = static_cast<GLintptr>(first * sizeof(float));
    glCopyNamedBufferSubData(other.id(), id(), offset, offset,
                             static_cast<GLsizeiptr>(count * sizeof(float)));
}

std::vector<float> Buffer::download() const {
    std::vector<float> values(size_);
    glGetNamedBufferSubData(id(), 0, static_cast<GLsizeiptr>(size_ * sizeof(float)), values.data());
    check_errors();
    return values;
}

void Buffer::upload(std::span<const float> values) const {
    glNamedBufferSubData(id(), 0, static_cast<GLsizeiptr>(values.size_bytes()), values.data());
}

void Buffer::bind_for_writing(int binding, std::size_t first, std::size_t count) const {
    glBindBufferRange(GL_SHADER_STORAGE_BUFFER, binding, id(),
                      static_cast<GLintptr>(first * sizeof(float)),
                      static_cast<GLsizeiptr>(count * sizeof(float)));
}

Handle Buffer::make_view(GLenum format) const {
    require_device_limit(GL_MAX_TEXTURE_BUFFER_SIZE,
                         format == GL_RGBA32F || format == GL_RGBA32UI ? size_ / 4 : size_,
                         "a buffer texture size");
    Handle texture = create_texture(GL_TEXTURE_BUFFER);
    glTextureBuffer(texture.id(), format, id());
    return texture;
}

}  // namespace ocean::gl
