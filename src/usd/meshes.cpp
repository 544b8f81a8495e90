#include "usd/meshes.hpp"

#include <glm/common.hpp>

#include "base/parallel.hpp"

namespace ocean {
namespace {

constexpr double horizon = 30'000;
// Beyond the region, each cell is this much wider than the one before.
constexpr double cell_growth = 1.15;
constexpr int max_fine_cells = 256;
// Foam's steps in the preview's colours.
constexpr int shade_count = 16;

std::vector<double> make_even_lines(double low, double high, int cells) {
    std::vector<double> lines;
    for (int i = 0; i <= cells; ++i) lines.push_back(std::lerp(low, high, 1.0 * i / cells));
    return lines;
}

std::vector<double> make_horizon_lines(double low, double high, int cells) {
    std::vector<double> lines = make_even_lines(low, high, cells);
    for (double step = lines[1] - lines[0]; lines.back() < high + horizon;) {
        step *= cell_growth;
        lines.insert(lines.begin(), lines.front() - step);
        lines.push_back(lines.back() + step);
    }
    return lines;
}

shader_graph::Column make_grid_points(const std::vector<double>& along_u,
                                      const std::vector<double>& along_v) {
    shader_graph::Column points;
    for (const double v : along_v) {
        for (const double u : along_u) points.push_back({u, v, 0});
    }
    return points;
}

// Formats numbers to `decimals` places, in the fewest characters. Integers are far quicker to print
// than floats.
class NumberListWriter {
public:
    explicit NumberListWriter(int decimals)
        : decimals_(decimals), scale_(std::llround(std::pow(10, decimals))) {}

    void add(double x) {
        const long long scaled = std::llround(std::abs(x) * static_cast<double>(scale_));
        if (x < 0 && scaled > 0) text_ += '-';
        text_ += fmt::format_int(scaled / scale_).c_str();
        if (scaled % scale_ > 0) {
            text_.append(".").append(fmt::format_int(scale_ + scaled % scale_).c_str() + 1,
                                     decimals_);
            while (text_.back() == '0') text_.pop_back();
        }
        text_ += ',';
    }

    template <class Vector>
    void add(const Vector& vector, int component_count) {
        text_ += '(';
        for (int i = 0; i < component_count; ++i) add(vector[i]);
        text_.back() = ')';
        text_ += ',';
    }

    std::string take_text() && {
        text_.back() = ']';
        return std::move(text_);
    }

private:
    int decimals_;
    long long scale_;
    std::string text_ = "[";
};

template <class Vectors>
std::string format_vectors(const Vectors& vectors, int decimals, int component_count = 3) {
    NumberListWriter writer(decimals);
    for (const auto& vector : vectors) writer.add(vector, component_count);
    return std::move(writer).take_text();
}

std::string format_numbers(const std::vector<float>& values, int decimals, double scale = 1) {
    NumberListWriter writer(decimals);
    for (const float value : values) writer.add(scale * value);
    return std::move(writer).take_text();
}

// Enough for a thousandth of the waves' height, and a hundredth of a cell.
int choose_decimals(const BakeReader& reader, const Region& region) {
    const double cell = (region.high.x - region.low.x) / region.points.x;
    const double step =
        std::min(reader.get_json()["sea_state"]["baked_height"].get<double>() / 1000, cell / 100);
    return static_cast<int>(std::ceil(-std::log10(std::clamp(step, 1e-5, 0.01))));
}

shader_graph::Triple compute_display_colour(const BakeReader& reader, double foam) {
    shader_graph::Triple colour = reader.get_json()["look"]["colour"];
    // A viewport has no sky for the water to reflect.
    for (double& component : colour)
        component = std::lerp(std::min(0.015 + 5 * component, 0.5), 0.8, foam);
    return colour;
}

void write_grid(UsdaWriter& usda, const char* name, const shader_graph::Column& rest, int columns,
                int decimals, const StageTransform& transform, const std::string& material,
                const std::function<void()>& write_attributes) {
    std::vector<int> corners;
    for (int first = 0; first + columns + 1 < std::ssize(rest); ++first) {
        if ((first + 1) % columns != 0)
            corners.insert(corners.end(), {first, first + 1, first + 1 + columns, first + columns});
    }
    usda.write_block(
        fmt::format(R"(def Mesh "{}" (prepend apiSchemas = ["MaterialBindingAPI"]))", name), [&] {
            usda.write_line("rel material:binding = <{}>", material);
            usda.write_line("float xformOp:rotateX = {}", transform.is_y_up ? -90 : 0);
            usda.write_line("float3 xformOp:scale = ({0}, {0}, {0})", transform.scale);
            usda.write_line(
                R"(uniform token[] xformOpOrder = ["xformOp:rotateX", "xformOp:scale"])");
            usda.write_line("int[] faceVertexCounts = [{}]",
                            fmt::join(std::vector(corners.size() / 4, 4), ","));
            usda.write_line("int[] faceVertexIndices = [{}]", fmt::join(corners, ","));
            usda.write_line(R"(texCoord2f[] primvars:st = {} (interpolation = "vertex"))",
                            format_vectors(rest, decimals, 2));
            usda.write_line(R"(uniform token subdivisionScheme = "catmullClark")");
            write_attributes();
        });
}

}  // namespace

shader_graph::Column Region::list_rest_positions() const {
    return make_grid_points(make_even_lines(low.x, high.x, points.x - 1),
                            make_even_lines(low.y, high.y, points.y - 1));
}

void write_surface(UsdaWriter& usda, const BakeReader& reader, const Region& region,
                   const StageTransform& transform, const std::string& material) {
    const glm::ivec2 cells = glm::min(region.points - 1, max_fine_cells);
    const std::vector<double> along_u = make_horizon_lines(region.low.x, region.high.x, cells.x);
    const shader_graph::Column rest =
        make_grid_points(along_u, make_horizon_lines(region.low.y, region.high.y, cells.y));
    const int decimals = choose_decimals(reader, region);
    write_grid(usda, "Horizon", rest, static_cast<int>(along_u.size()), decimals, transform,
               material, [&] {
                   const double bound = reader.get_displacement_bound() + 0.01;
                   shader_graph::Column extent{rest.front(), rest.back()};
                   for (double& component : extent[0]) component -= bound;
                   for (double& component : extent[1]) component += bound;
                   usda.write_line("point3f[] points = {}", format_vectors(rest, decimals));
                   usda.write_line("float3[] extent = {}", format_vectors(extent, decimals));
                   usda.write_line("color3f[] primvars:displayColor = [{}]",
                                   format_usd_value(compute_display_colour(reader, 0), true));
                   usda.write_line("float primvars:arnold:disp_padding = {:.6g}", bound);
                   usda.write_line("uint primvars:arnold:subdiv_iterations = 4");
                   usda.write_line("float primvars:ri:attributes:displacementbound:sphere = {:.6g}",
                                   bound);
               });
}

void write_mesh(UsdaWriter& usda, const BakeReader& reader, const Motion& motion,
                const StageTransform& transform, const std::string& material) {
    const int decimals = choose_decimals(reader, motion.region);
    // A few frames' text is made at once, and then written in order.
    const auto write_samples =
        [&](const char* declaration,
            const std::function<std::string(const MeshFrame&)>& format_sample) {
            usda.write_block(fmt::format("{}.timeSamples =", declaration), [&] {
                for (std::size_t first = 0; first < motion.frames.size(); first += motion.threads) {
                    std::vector<std::string> texts(
                        std::min<std::size_t>(motion.threads, motion.frames.size() - first));
                    for_each_parallel(motion.threads, texts.size(), [&](std::size_t i) {
                        texts[i] = format_sample(motion.meshes[first + i]);
                    });
                    for (std::size_t i = 0; i < texts.size(); ++i)
                        usda.write_line("{}: {},", motion.frames[first + i], texts[i]);
                }
            });
        };
    const auto format_extent = [&](const MeshFrame& mesh) {
        std::array extent{mesh.points.front(), mesh.points.front()};
        for (const glm::vec3& point : mesh.points)
            extent = {glm::min(extent[0], point), glm::max(extent[1], point)};
        return format_vectors(extent, decimals);
    };
    write_grid(
        usda, "Mesh", motion.region.list_rest_positions(), motion.region.points.x, decimals,
        transform, material, [&] {
            shader_graph::Column colours;
            for (int shade = 0; shade <= shade_count; ++shade)
                colours.push_back(compute_display_colour(reader, 1.0 * shade / shade_count));
            const MeshFrame& first = motion.meshes.front();
            usda.write_line("point3f[] points = {}", format_vectors(first.points, decimals));
            usda.write_line("float3[] extent = {}", format_extent(first));
            usda.write_line(R"(float[] primvars:foam = {} (interpolation = "vertex"))",
                            format_numbers(first.foam, 3));
            usda.write_line(R"(color3f[] primvars:displayColor = {} (interpolation = "vertex"))",
                            format_vectors(colours, 3));
            usda.write_line("int[] primvars:displayColor:indices = {}",
                            format_numbers(first.foam, 0, shade_count));
            write_samples("float3[] extent", format_extent);
            write_samples("point3f[] points", [&](const MeshFrame& mesh) {
                return format_vectors(mesh.points, decimals);
            });
            write_samples("vector3f[] velocities", [&](const MeshFrame& mesh) {
                return format_vectors(mesh.velocities, decimals);
            });
            write_samples("float[] primvars:foam",
                          [](const MeshFrame& mesh) { return format_numbers(mesh.foam, 3); });
            write_samples("int[] primvars:displayColor:indices", [](const MeshFrame& mesh) {
                return format_numbers(mesh.foam, 0, shade_count);
            });
        });
}

}  // namespace ocean
