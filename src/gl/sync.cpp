#include "gl/sync.hpp"

#include "gl/context.hpp"

namespace ocean::gl {

Fence::Fence() : sync_(glFenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0), glDeleteSync) {
    glFlush();
}

void Fence::wait() const {
    constexpr GLuint64 timeout_nanoseconds = 1'000'000'000;
    while (glClientWaitSync(sync_.get(), 0, timeout_nanoseconds) == GL_TIMEOUT_EXPIRED)
        check_errors();
    check_errors();
}

Timestamp::Timestamp() : query_(glGenQueries, glDeleteQueries) {}

double Timestamp::get_seconds_since(const Timestamp& earlier) const {
    GLint64 start = 0;
    GLint64 end = 0;
    glGetQueryObjecti64v(earlier.query_.id(), GL_QUERY_RESULT, &start);
    glGetQueryObjecti64v(query_.id(), GL_QUERY_RESULT, &end);
    return 1e-9 * static_cast<double>(end - start);
}

}  // namespace ocean::gl
