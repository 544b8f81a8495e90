#include "gl/program.hpp"

#include <glm/gtc/type_ptr.hpp>

#include <algorithm>

#include "base/embedded.hpp"
#include "base/error.hpp"
#include "base/text.hpp"
#include "gl/context.hpp"

namespace ocean::gl {
namespace {

void append_source(std::string& source, const std::string& text, std::vector<std::string>& files) {
    const std::size_t file = files.size() - 1;
    source += fmt::format("#line 1 {}\n", file);
    int number = 0;
    for (const std::string_view line : split(text, '\n')) {
        ++number;
        if (!line.starts_with("#include")) {
            source.append(line).push_back('\n');
            continue;
        }
        const std::string path(split(line, '"').at(1));
        if (std::ranges::find(files, path) == files.end()) {
            files.push_back(path);
            append_source(source, Program::load_stage(path).text, files);
        }
        source += fmt::format("#line {} {}\n", number + 1, file);
    }
}

// std140 rounds a struct up to whole vec4s.
std::size_t pad_to_vec4(std::size_t size) {
    return (size + 15) / 16 * 16;
}

GLenum get_stage_type(std::string_view name) {
    if (name.ends_with(".vert")) return GL_VERTEX_SHADER;
    return name.ends_with(".frag") ? GL_FRAGMENT_SHADER : GL_COMPUTE_SHADER;
}

std::string read_info_log(GLuint object, PFNGLGETSHADERINFOLOGPROC get_log) {
    std::string log(4096, '\0');
    GLsizei length = 0;
    get_log(object, static_cast<GLsizei>(log.size()), &length, log.data());
    return log.substr(0, length);
}

// Whether "name.member" stands anywhere.
bool is_block_referenced(std::string_view source, const std::string& name) {
    const auto is_identifier_character = [](char c) {
        return std::isalnum(static_cast<unsigned char>(c)) != 0 || c == '_';
    };
    for (std::size_t offset = 0;
         (offset = source.find(name + ".", offset + 1)) != std::string_view::npos;) {
        if (!is_identifier_character(source[offset - 1]) &&
            is_identifier_character(source.at(offset + name.size() + 1)))
            return true;
    }
    return false;
}

// `files` receives the names behind the source numbers in the driver's log.
std::string assemble_shader(const std::string& text, const Defines& defines,
                            std::vector<std::string>& files) {
    std::string source = "#version 450 core\n";
    if (is_llvmpipe()) source += "#define LLVMPIPE\n";
    for (const auto& [name, value] : defines) {
        source += fmt::format(
            "#define {} {}\n", name,
            std::visit([](const auto& alternative) { return fmt::to_string(alternative); }, value));
    }
    source += Program::load_stage("common/uniforms.glsl").text;
    append_source(source, text, files);
    // A driver counts a block as active even if nothing reads it, so those become comments.
    constexpr std::string_view marker = "\nUNIFORMS(";
    for (std::size_t offset = 0; (offset = source.find(marker, offset + 1)) != std::string::npos;) {
        const std::string name(trim(split(std::string_view(source).substr(offset, 80), ',').at(1)));
        if (!is_block_referenced(source, name)) source.replace(offset + 1, 2, "//");
    }
    return source;
}

}  // namespace

Program::Stage Program::load_stage(const std::string& path) {
    return {path, std::string(get_embedded_files().at("shaders/" + path))};
}

Program::Program(const std::string& path, const Defines& defines)
    : Program(std::vector{load_stage(path)}, defines) {}

Program::Program(const std::vector<Stage>& stages, const Defines& defines)
    : handle_(glCreateProgram(), [](GLsizei, const GLuint* id) { glDeleteProgram(*id); }) {
    std::string log;
    for (const Stage& stage : stages) {
        std::vector<std::string> files{stage.name};
        const std::string source = assemble_shader(stage.text, defines, files);
        const char* text = source.c_str();
        const GLuint shader = glCreateShader(get_stage_type(stage.name));
        glShaderSource(shader, 1, &text, nullptr);
        glCompileShader(shader);
        log += fmt::format("Sources from 0: {}\n{}", fmt::join(files, ", "),
                           read_info_log(shader, glGetShaderInfoLog));
        glAttachShader(handle_.id(), shader);
        glDeleteShader(shader);
    }
    glLinkProgram(handle_.id());
    GLint linked = GL_FALSE;
    glGetProgramiv(handle_.id(), GL_LINK_STATUS, &linked);
    if (linked == GL_FALSE) {
        throw DeviceError("the driver cannot build a shader. Try --device software.\n{}{}", log,
                          read_info_log(handle_.id(), glGetProgramInfoLog));
    }
    if (get_stage_type(stages.front().name) == GL_COMPUTE_SHADER) {
        glGetProgramiv(handle_.id(), GL_COMPUTE_WORK_GROUP_SIZE, glm::value_ptr(group_size_));
    }
    find_blocks();
}

void Program::find_blocks() {
    const GLuint id = handle_.id();
    GLint count = 0;
    glGetProgramiv(id, GL_ACTIVE_UNIFORM_BLOCKS, &count);
    for (GLint index = 0; index < count; ++index) {
        const auto get_property = [&](GLenum name) {
            GLint value = 0;
            glGetActiveUniformBlockiv(id, index, name, &value);
            return value;
        };
        std::string name(get_property(GL_UNIFORM_BLOCK_NAME_LENGTH) - 1, '\0');
        glGetActiveUniformBlockName(id, index, static_cast<GLsizei>(name.size() + 1), nullptr,
                                    name.data());
        Block block{name,
                    pad_to_vec4(get_property(GL_UNIFORM_BLOCK_DATA_SIZE)),
                    {glCreateBuffers, glDeleteBuffers},
                    {}};
        glNamedBufferStorage(block.buffer.id(), static_cast<GLsizeiptr>(block.size), nullptr,
                             GL_DYNAMIC_STORAGE_BIT);
        if (!blocks_.emplace(get_property(GL_UNIFORM_BLOCK_BINDING), std::move(block)).second) {
            throw std::logic_error(name + " shares its binding with another block");
        }
    }
}

void Program::upload(int binding, const void* data, std::size_t size) const {
    const auto found = blocks_.find(binding);
    if (found == blocks_.end()) return;
    Block& block = found->second;
    if (pad_to_vec4(size) != block.size)
        throw std::logic_error(block.name + " has another size in C++");
    const std::string_view bytes(static_cast<const char*>(data), size);
    if (bytes == block.contents) return;
    block.contents = bytes;
    glNamedBufferSubData(block.buffer.id(), 0, static_cast<GLsizeiptr>(size), data);
}

void Program::bind() const {
    glUseProgram(handle_.id());
    for (const auto& [binding, block] : blocks_) {
        if (block.contents.empty()) throw std::logic_error(block.name + " was never set");
        glBindBufferBase(GL_UNIFORM_BUFFER, binding, block.buffer.id());
    }
}

void Program::dispatch(int width, int height) const {
    bind();
    glDispatchCompute((width + group_size_.x - 1) / group_size_.x,
                      (height + group_size_.y - 1) / group_size_.y, 1);
    glMemoryBarrier(GL_ALL_BARRIER_BITS);
}

}  // namespace ocean::gl
