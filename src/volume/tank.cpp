#include "volume/tank.hpp"

#include "base/parallel.hpp"
#include "store/sequence.hpp"

namespace ocean {
namespace {

// Row by row from the least V.
std::vector<glm::vec2> list_columns(const Box& box) {
    std::vector<glm::vec2> columns;
    const glm::ivec3 counts(box.count_voxels());
    for (int v = 0; v < counts.y; ++v) {
        for (int u = 0; u < counts.x; ++u)
            columns.emplace_back((glm::dvec2(box.first) + glm::dvec2(u, v)) * box.voxel);
    }
    return columns;
}

}  // namespace

// A side that is a multiple of the voxel but for rounding gets no further voxel.
Box::Box(glm::dvec3 corner, glm::dvec3 opposite, double voxel_size)
    : voxel(voxel_size),
      first(glm::floor(glm::min(corner, opposite) / voxel + 1e-6)),
      last(glm::max(glm::ceil(glm::max(corner, opposite) / voxel - 1e-6), first + 1.0)) {}

double Box::estimate_memory(const Sea& sea) const {
    // The voxels are held as arrays, in blocks of 8 to a side, and as a file whose buffer doubles.
    const glm::dvec3 padded = count_voxels() + (14.0 + 2 * Volume::margin);
    return 4 * sizeof(glm::vec4) * padded.x * padded.y * padded.z +
           SubsurfaceSampler::estimate_memory(sea, count_voxels().x * count_voxels().y);
}

double Box::estimate_file_size() const {
    const double wet = std::clamp(Volume::band - first.z, 0.0, count_voxels().z);
    const glm::dvec3 padded = count_voxels() + 2.0 * Volume::margin;
    return 10 * padded.x * padded.y * (wet + Volume::margin + 2);
}

Tank::Tank(SceneEvaluator& evaluator, const Box& box, const OutputFormat& format, int threads)
    : box_(box),
      counts_(box.count_voxels()),
      threads_(threads),
      sampler_(evaluator, list_columns(box)),
      scale_(to_float(format.get_units_per_metre())) {
    const std::array<std::ptrdiff_t, 3> strides{counts_.z, std::ptrdiff_t{counts_.z} * counts_.x,
                                                1};
    int axis = 0;
    for (const auto [from, factor] : list_axes(*find_map("velocity"), format.axes, format.units)) {
        const int sign = factor > 0 ? 1 : -1;
        to_file_[from][axis] = factor;
        volume_.low[axis] = static_cast<int>(sign > 0 ? box.first[from] : -box.last[from]);
        volume_.high[axis] = volume_.low[axis] + counts_[from] - 1;
        volume_.strides[axis++] = sign * strides[from];
        if (sign < 0) volume_.first += strides[from] * (counts_[from] - 1);
    }
    volume_.voxel = box.voxel * scale_;
    volume_.distances.resize(strides[1] * counts_.y);
    volume_.velocities.resize(volume_.distances.size());
}

const Volume& Tank::compute_volume(int frame) {
    sampler_.set_frame(frame);
    sampler_.prepare_levels(to_float(box_.first.z * box_.voxel));
    for_each_parallel(threads_, counts_.y, [&](std::size_t v) {
        for (int u = 0; u < counts_.x; ++u) fill_column(u, static_cast<int>(v));
    });
    return volume_;
}

void Tank::fill_column(int u, int v) {
    const auto get_column_index = [&](glm::ivec2 cell) {
        return std::size_t{1} * cell.y * counts_.x + cell.x;
    };
    const auto compute_slope = [&](glm::ivec2 step) {
        const glm::ivec2 before = glm::max(glm::ivec2(u, v) - step, 0);
        const glm::ivec2 after = glm::min(glm::ivec2(u, v) + step, glm::ivec2(counts_) - 1);
        return (sampler_.get_height(get_column_index(after)) -
                sampler_.get_height(get_column_index(before))) /
               (box_.voxel * (after.x - before.x + after.y - before.y));
    };
    const std::size_t column = get_column_index({u, v});
    const float height = sampler_.get_height(column);
    // The distance is that to the surface's tangent plane over the column.
    const float normal_z =
        to_float(scale_ / std::hypot(1.0, compute_slope({1, 0}), compute_slope({0, 1})));
    for (int k = 0; k < counts_.z; ++k) {
        const float z = to_float((box_.first.z + k) * box_.voxel);
        const glm::vec3 velocity = to_file_ * sampler_.sample(column, z).velocity;
        volume_.distances[column * counts_.z + k] =
            std::max((z - height) * normal_z, (sampler_.get_bed_height() - z) * scale_);
        volume_.velocities[column * counts_.z + k] = {velocity.x, velocity.y, velocity.z};
    }
}

}  // namespace ocean
