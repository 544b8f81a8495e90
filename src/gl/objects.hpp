// Move-only owners of OpenGL objects.
#pragma once

#include <glad/gl.h>

#include <cstddef>
#include <memory>
#include <span>
#include <utility>
#include <vector>

namespace ocean::gl {

class Handle {
public:
    using Deleter = void (*)(GLsizei, const GLuint*);

    Handle() = default;
    Handle(GLuint id, Deleter deleter) : id_(id), deleter_(deleter) {}
    /// Makes an object with a pair such as glCreateBuffers and glDeleteBuffers.
    Handle(void (*create)(GLsizei, GLuint*), Deleter deleter) : deleter_(deleter) {
        create(1, &id_);
    }
    Handle(Handle&& other) noexcept : id_(std::exchange(other.id_, 0)), deleter_(other.deleter_) {}
    Handle& operator=(Handle&& other) noexcept {
        std::swap(id_, other.id_);
        std::swap(deleter_, other.deleter_);
        return *this;
    }
    ~Handle() {
        if (id_ != 0) deleter_(1, &id_);
    }
    GLuint id() const { return id_; }

private:
    GLuint id_ = 0;
    Deleter deleter_ = nullptr;
};

/// A 2D texture that repeats, filtered by the nearest texel. Throws DeviceError if it is larger
/// than the driver allows. With slices, it is an array.
Handle make_texture(GLenum format, int width, int height, int levels = 1, int slices = 0);
void set_linear_filter(const Handle& texture, GLint wrap = GL_REPEAT, bool has_mipmaps = false);

/// An array of floats that shaders write as a storage block and read as a buffer texture of vec4:
/// on llvmpipe each is several times faster than the other way round.
class Buffer {
public:
    enum class Memory {
        device,
        host  ///< In cached host memory and always mapped, so any thread can read it.
    };

    explicit Buffer(std::size_t float_count, Memory memory = Memory::device);

    std::size_t size() const { return size_; }
    GLuint id() const { return buffer_.id(); }
    /// The contents of a host buffer, valid after gl::finish().
    float* data() const { return data_; }

    void fill(float value) const { fill(value, 0, size_); }
    void fill(float value, std::size_t first, std::size_t count) const;
    void copy(const Buffer& other, std::size_t first, std::size_t count) const;
    /// Whether the buffer is in host memory and the device has separate memory.
    bool requires_staging_copy() const;
    /// For a device buffer.
    std::vector<float> download() const;
    void upload(std::span<const float> values) const;
    void bind_for_reading(int unit) const { glBindTextureUnit(unit, texture_.id()); }
    void bind_for_writing(int binding, std::size_t first, std::size_t count) const;
    /// A buffer texture that sees the contents in another format.
    Handle make_view(GLenum format) const;

private:
    std::size_t size_;
    std::shared_ptr<float> own_memory_;  ///< Set if the driver uses memory that was allocated here.
    Handle buffer_;
    Handle texture_;
    float* data_ = nullptr;
};

}  // namespace ocean::gl
