#include "usd/moving_mesh.hpp"

#include <glm/common.hpp>

#include "base/parallel.hpp"
#include "output/inspection.hpp"

namespace ocean {
namespace {

using Images = std::map<std::filesystem::path, Image>;

shader_graph::Column sample_image(const Image& image, const BakeReader::Source& source,
                                  std::span<const shader_graph::Triple> coordinates) {
    const glm::dvec2 size(image.width, image.height);
    const auto wrap_texel = [&](glm::dvec2 texel) {
        return glm::ivec2(source.is_periodic ? glm::mod(texel, size)
                                             : glm::clamp(texel, glm::dvec2(0), size - 1.0));
    };
    shader_graph::Column samples;
    samples.reserve(coordinates.size());
    for (const shader_graph::Triple& coordinate : coordinates) {
        const glm::dvec2 texel = glm::dvec2(coordinate[0], 1 - coordinate[1]) * size - 0.5;
        const glm::dvec2 fraction = glm::fract(texel);
        const glm::ivec2 a = wrap_texel(glm::floor(texel));
        const glm::ivec2 b = wrap_texel(glm::floor(texel) + 1.0);
        shader_graph::Triple& value = samples.emplace_back();
        for (std::size_t i = 0; i < 3; ++i) {
            const auto row = [&](int y) {
                const int channel = source.components[i].first;
                return glm::mix<double>(image.at(channel, a.x, y), image.at(channel, b.x, y),
                                        fraction.x);
            };
            value[i] = source.components[i].second * glm::mix(row(a.y), row(b.y), fraction.y);
        }
    }
    return samples;
}

class MeshDisplacer {
public:
    MeshDisplacer(const BakeReader& reader, const shader_graph::Column& rest)
        : reader_(reader),
          rest_(rest),
          graph_(shader_graph::specialise({"displacement", "velocity", "foam"},
                                          reader.make_configuration({{"width", 0}}))) {
        if (const auto variation = reader.find_source({"bake", 0, "variation"}))
            static_textures_[variation->path(0)] = read_frame(variation->path(0));
    }

    MeshFrame displace(int frame) const {
        Images images = static_textures_;
        const auto columns = shader_graph::evaluate_graph(
            graph_, [&](const shader_graph::Node& node, const shader_graph::Arguments& args) {
                if (node.op == "given") return rest_;
                if (node.op == "figure")
                    return shader_graph::Column{reader_.get_uniform(node.resource, frame)};
                const BakeReader::Source source = reader_.find_source(node.resource).value();
                const std::filesystem::path path = source.path(frame);
                if (!images.contains(path)) images[path] = read_frame(path);
                return sample_image(images[path], source, args.front());
            });
        const auto get_vector = [](const shader_graph::Column& column, std::size_t i) {
            const shader_graph::Triple& value = column[column.size() > 1 ? i : 0];
            return glm::dvec3(value[0], value[1], value[2]);
        };
        MeshFrame mesh;
        for (std::size_t i = 0; i < rest_.size(); ++i) {
            mesh.points.emplace_back(get_vector(rest_, i) + get_vector(columns[0], i));
            mesh.velocities.emplace_back(get_vector(columns[1], i));
            mesh.foam.push_back(static_cast<float>(get_vector(columns[2], i).x));
        }
        return mesh;
    }

private:
    const BakeReader& reader_;
    const shader_graph::Column& rest_;
    shader_graph::Graph graph_;
    Images static_textures_;
};

}  // namespace

std::vector<MeshFrame> displace_mesh(const BakeReader& reader, const shader_graph::Column& rest,
                                     const Frames& frames, int threads) {
    const bool has_velocity = reader.find_source({"cascade", 0, "velocity"}).has_value();
    const auto has_frame = [&](int frame) {
        return reader.is_looping() || reader.resolve_frame(frame) == frame;
    };
    std::map<int, MeshFrame> displaced;
    for (const int frame : frames) {
        for (const int neighbour : {frame - 1, frame, frame + 1}) {
            if (neighbour == frame || (!has_velocity && has_frame(neighbour)))
                displaced[reader.resolve_frame(neighbour)];
        }
    }
    std::vector<std::pair<const int, MeshFrame>*> jobs;
    jobs.reserve(displaced.size());
    for (auto& job : displaced) jobs.push_back(&job);
    const MeshDisplacer displacer(reader, rest);
    for_each_parallel(threads, jobs.size(),
                      [&](std::size_t i) { jobs[i]->second = displacer.displace(jobs[i]->first); });

    const float fps = reader.get_json()["frames_per_second"];
    std::vector<MeshFrame> meshes;
    for (const int frame : frames) {
        MeshFrame& mesh = meshes.emplace_back(displaced.at(reader.resolve_frame(frame)));
        if (!has_frame(frame)) std::ranges::fill(mesh.velocities, glm::vec3(0));
        const int before = has_frame(frame - 1) ? frame - 1 : frame;
        const int after = has_frame(frame + 1) ? frame + 1 : frame;
        if (!has_frame(frame) || has_velocity || before == after) continue;
        const std::vector<glm::vec3>& from = displaced.at(reader.resolve_frame(before)).points;
        const std::vector<glm::vec3>& to = displaced.at(reader.resolve_frame(after)).points;
        for (std::size_t i = 0; i < rest.size(); ++i)
            mesh.velocities[i] = (to[i] - from[i]) * (fps / static_cast<float>(after - before));
    }
    return meshes;
}

}  // namespace ocean
