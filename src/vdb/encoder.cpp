// The only code that uses OpenVDB.
#include <openvdb/io/Archive.h>
#include <openvdb/openvdb.h>

#include <sstream>

#include "output/volume.hpp"

namespace {

// The library's own files can be written only under their final names.
struct InMemory : openvdb::io::Archive {
    using Archive::write;
};

// The library makes it, so that all of a grid's code need not be compiled here.
template <class Grid>
std::shared_ptr<Grid> make_grid(const char* name, double voxel) {
    const openvdb::GridBase::Ptr grid = openvdb::GridBase::createGrid(Grid::gridType());
    grid->setName(name);
    grid->setTransform(openvdb::math::Transform::createLinearTransform(voxel));
    return std::static_pointer_cast<Grid>(grid);
}

using SurfaceLeaf = openvdb::FloatTree::LeafNodeType;
using VelocityLeaf = openvdb::Vec3STree::LeafNodeType;

openvdb::CoordBBox get_box(const ocean::Volume& volume, int margin) {
    return openvdb::CoordBBox(openvdb::Coord(volume.low.data()), openvdb::Coord(volume.high.data()))
        .expandBy(margin);
}

// Outside the box, the nearest voxel's water continues up to a wall. The wall is far enough away
// that its band does not reach into the box.
void copy_block(const ocean::Volume& volume, float band, SurfaceLeaf& surface,
                VelocityLeaf& velocity) {
    const openvdb::CoordBBox box = get_box(volume, 0);
    openvdb::CoordBBox block = surface.getNodeBoundingBox();
    block.intersect(get_box(volume, ocean::Volume::margin));
    for (const openvdb::Coord& voxel : block) {
        std::ptrdiff_t index = volume.first;
        int voxels_outside = 0;
        for (int axis = 0; axis < 3; ++axis) {
            const int nearest = std::clamp(voxel[axis], box.min()[axis], box.max()[axis]);
            index += volume.strides[axis] * (nearest - box.min()[axis]);
            voxels_outside = std::max(voxels_outside, std::abs(voxel[axis] - nearest));
        }
        const auto wall_distance =
            static_cast<float>((voxels_outside - ocean::Volume::band - 0.5) * volume.voxel);
        const float distance = std::max(volume.distances[index], wall_distance);
        if (distance > band) continue;
        const openvdb::Index offset = SurfaceLeaf::coordToOffset(voxel);
        velocity.setValueOn(offset, openvdb::Vec3s(volume.velocities[index].data()));
        surface.setValueOnly(offset, std::max(distance, -band));
        surface.setActiveState(offset, std::abs(distance) < band);
    }
}

}  // namespace

void ocean_encode_vdb(const ocean::Volume& volume,
                      const std::map<std::string, std::string>& metadata, std::string& bytes) {
    openvdb::initialize();
    const auto band = static_cast<float>(ocean::Volume::band * volume.voxel);
    const auto surface = make_grid<openvdb::FloatGrid>("surface", volume.voxel);
    surface->setGridClass(openvdb::GRID_LEVEL_SET);
    surface->tree().root().setBackground(band, false);
    const auto velocity = make_grid<openvdb::Vec3SGrid>("vel", volume.voxel);
    velocity->setVectorType(openvdb::VEC_CONTRAVARIANT_RELATIVE);

    const openvdb::CoordBBox box = get_box(volume, ocean::Volume::margin);
    const openvdb::CoordBBox blocks(box.min() >> SurfaceLeaf::LOG2DIM,
                                    box.max() >> SurfaceLeaf::LOG2DIM);
    for (const openvdb::Coord& block : blocks) {
        const openvdb::Coord origin = block << SurfaceLeaf::LOG2DIM;
        auto distances = std::make_unique<SurfaceLeaf>(origin, band);
        auto velocities = std::make_unique<VelocityLeaf>(origin, openvdb::Vec3s(0));
        copy_block(volume, band, *distances, *velocities);
        if (velocities->isEmpty()) continue;
        if (distances->isEmpty() && velocities->isDense()) {
            surface->tree().addTile(1, origin, -band, false);
        } else {
            surface->tree().addLeaf(distances.release());
        }
        velocity->tree().addLeaf(velocities.release());
    }

    openvdb::MetaMap entries;
    for (const auto& [name, text] : metadata)
        entries.insertMeta(name, openvdb::StringMetadata(text));
    std::ostringstream stream(std::move(bytes));
    InMemory().write(stream, openvdb::GridCPtrVec{surface, velocity}, true, entries);
    const auto length = static_cast<std::size_t>(stream.tellp());
    bytes = std::move(stream).str();
    bytes.resize(length);
}
