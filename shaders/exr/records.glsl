// The output buffer, which is mapped in host memory.
#include "exr/inputs.glsl"

layout(local_size_x = ZIP_GROUP_SIZE) in;

layout(std430, binding = 0) writeonly buffer Records {
    uint record_words[];
};
layout(std430, binding = 0) writeonly buffer RecordBlocks {
    uvec4 record_blocks[];
};

// The index of the first word of this work group's record.
int get_record_start() {
    return int(gl_WorkGroupID.x) * (RECORD_WORDS + 4 * band.chunk_blocks);
}
