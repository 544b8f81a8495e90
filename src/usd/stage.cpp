#include "usd/stage.hpp"

#include <zlib.h>

#include <fstream>

#include "base/error.hpp"
#include "base/text.hpp"
#include "platform/atomic_file.hpp"
#include "usd/material.hpp"
#include "usd/material_plan.hpp"
#include "usd/meshes.hpp"

namespace ocean {
namespace {

// Points times frames: what the default spacing aims at, and the most. Each takes about 45 bytes.
constexpr double default_sample_count = 4e6;
constexpr double max_sample_count = 5e7;
constexpr double max_point_count = 5e6;
// A loop is repeated over at most these frames, and this many times.
constexpr int max_loop_frames = 100'000;
constexpr int max_repeat_count = 5000;

// The last line of a file, which tells whether it has been changed.
std::string format_checksum_line(std::uint32_t checksum) {
    return fmt::format("# ocean-bake {:08x}\n", checksum);
}

std::uint32_t update_checksum(std::uint32_t checksum, std::string_view text) {
    return crc32_z(checksum, reinterpret_cast<const Bytef*>(text.data()), text.size());
}

Commit check_commit(const std::filesystem::path& path, bool overwrite) {
    std::error_code ignored;
    if (overwrite) return Commit::replace;
    if (!std::filesystem::exists(path, ignored)) return Commit::create;
    std::ifstream file;
    if (std::filesystem::is_regular_file(path, ignored)) file.open(path, std::ios::binary);
    std::uint32_t checksum = 0;
    for (std::string line; std::getline(file, line); checksum = update_checksum(checksum, line)) {
        line += '\n';
        if (file.peek() == EOF && line == format_checksum_line(checksum)) return Commit::replace;
    }
    throw InputError(
        "{} has been edited, or is not ocean-bake's. Nothing was changed. Choose another file with "
        "-o, or add --overwrite.",
        path.string());
}

// With the ones at which the sea starts and stops holding; or for a loop, the one that closes it.
Frames add_boundary_frames(const BakeReader& reader, const Frames& frames) {
    if (reader.is_looping()) return merge_frames(frames, {frames.back() + 1});
    Frames ends;
    for (const int frame : frames) {
        for (const int neighbour : {frame - 1, frame + 1}) {
            if (reader.resolve_frame(neighbour) != neighbour &&
                (ends.empty() || ends.back() < neighbour))
                ends.push_back(neighbour);
        }
    }
    return merge_frames(frames, ends);
}

Frames select_mesh_frames(const BakeReader& reader, const StageRequest& request) {
    if (!request.frames) return reader.get_frames();
    Frames frames;
    for (const int frame : *request.frames) {
        if (reader.is_looping() || reader.resolve_frame(frame) == frame)
            frames.push_back(reader.resolve_frame(frame));
    }
    std::ranges::sort(frames);
    frames.erase(std::ranges::unique(frames).begin(), frames.end());
    if (frames.empty())
        throw InputError("-f names none of the bake's frames, which are {}.",
                         format_frames_briefly(reader.get_frames()));
    return frames;
}

Region make_region(const BakeReader& reader, const StageRequest& request, std::size_t frames) {
    const double tile = reader.get_json()["cascades"][0]["tile_size"];
    const double peak = reader.get_json()["sea_state"]["peak_wavelength"];
    const double half = std::ceil(std::min(peak > 0 ? 2 * peak : tile, tile / 2));
    const auto [low, high] =
        request.region.value_or(std::array{glm::dvec2(-half), glm::dvec2(half)});
    const glm::dvec2 size = high - low;
    const double target_points =
        std::clamp(default_sample_count / static_cast<double>(frames), 32.0 * 32, 128.0 * 128);
    const double spacing = request.spacing.value_or(std::sqrt(size.x * size.y / target_points));
    const glm::dvec2 points = glm::max(glm::round(size / spacing), 1.0) + 1.0;
    if (points.x * points.y >
        std::min(max_point_count, max_sample_count / static_cast<double>(frames))) {
        throw InputError(
            "a mesh of {:.0f} x {:.0f} points on {} is too large: the most is {:.0f} million "
            "points, and {:.0f} million on all "
            "frames together. Raise --spacing, shrink --region, or take fewer frames with -f.",
            points.x, points.y, format_count(frames, "frame"), max_point_count / 1e6,
            max_sample_count / 1e6);
    }
    return {low, high, points};
}

// The stage's times go round one loop of the prim that has the samples, as a value clip.
void write_loop(UsdaWriter& usda, const BakeReader& reader, const std::string& file) {
    const int first = reader.get_frames().front();
    const auto length = std::ssize(reader.get_frames());
    const auto repeats = std::clamp<std::int64_t>(max_loop_frames / length, 2, max_repeat_count);
    std::vector<std::string> times;
    // From frame 0 or before, wherever the bake is.
    const std::int64_t start =
        first - length * (std::min(std::max(first, 0) / length, repeats / 2) + 1);
    for (std::int64_t time = start; time < start + repeats * length; time += length)
        times.push_back(
            fmt::format("({}, {}), ({}, {})", time, first, time + length, first + length));
    usda.write_line(R"(def Xform "Ocean" (
    kind = "component"
    prepend references = </Loop>
    clips = {{
        dictionary default = {{
            asset[] assetPaths = [{}]
            string primPath = "/Loop"
            double2[] active = [({}, 0)]
            double2[] times = [{}]
        }}
    }}
) {{
}})",
                    file, start, fmt::join(times, ", "));
}

void write_preview_material(UsdaWriter& usda, const std::string& prim) {
    usda.write_line("token outputs:surface.connect = <{}/Preview.outputs:surface>", prim);
    usda.write_block(R"(def Shader "Preview")", [&] {
        usda.write_line(R"(uniform token info:id = "UsdPreviewSurface")");
        usda.write_line("color3f inputs:diffuseColor.connect = <{}/PreviewColour.outputs:result>",
                        prim);
        usda.write_line("float inputs:ior = 1.333");
        usda.write_line("float inputs:roughness = 0.25");
        usda.write_line("token outputs:surface");
    });
    usda.write_block(R"(def Shader "PreviewColour")", [&] {
        usda.write_line(R"(uniform token info:id = "UsdPrimvarReader_float3")");
        usda.write_line(R"(string inputs:varname = "displayColor")");
        usda.write_line("float3 outputs:result");
    });
}

void write_variants(UsdaWriter& usda) {
    const auto write_variant = [&](const char* name, const char* surface, const char* mesh) {
        usda.write_block(name, [&] {
            usda.write_block(R"(over "Horizon")", [&] { usda.write_line("{}", surface); });
            usda.write_block(R"(over "Mesh")", [&] { usda.write_line("{}", mesh); });
        });
    };
    usda.write_block(R"(variantSet "form" =)", [&] {
        write_variant(R"("surface")", R"(uniform token purpose = "render")",
                      R"(uniform token purpose = "proxy")");
        write_variant(R"("mesh")", R"(token visibility = "invisible")",
                      R"(uniform token purpose = "default")");
    });
}

// Writes the stage's metadata with `sublayers` among them, then what `write_body` writes, then the
// seal.
std::uint64_t write_layer(const std::filesystem::path& path, bool overwrite,
                          const BakeReader& reader, const StageTransform& transform,
                          const std::string& sublayers,
                          const std::function<void(UsdaWriter&)>& write_body) {
    const auto write_contents = [&](FileSink& sink) {
        std::uint32_t checksum = 0;
        UsdaWriter usda([&](std::string_view text) {
            checksum = update_checksum(checksum, text);
            sink.write(text.data(), text.size(), sink.size());
        });
        usda.write_line(R"(#usda 1.0
(
    doc = "A sea by ocean-bake {0}"
    defaultPrim = "Ocean"
    upAxis = "{1}"
    metersPerUnit = {2}
    framesPerSecond = {3}
    timeCodesPerSecond = {3}
    startTimeCode = {4}
    endTimeCode = {5}
{6}))",
                        OCEAN_BAKE_VERSION, transform.is_y_up ? "Y" : "Z", 1 / transform.scale,
                        reader.get_json()["frames_per_second"].get<double>(),
                        reader.get_frames().front(), reader.get_frames().back(),
                        sublayers.empty() ? "" : fmt::format("    subLayers = [{}]\n", sublayers));
        write_body(usda);
        usda.flush();
        sink.write(format_checksum_line(checksum).data(), format_checksum_line(checksum).size(),
                   sink.size());
    };
    return write_atomically(path, write_contents, [&] { return check_commit(path, overwrite); });
}

}  // namespace

StageResult write_stage(const BakeReader& reader, const StageRequest& request) {
    const Frames frames = select_mesh_frames(reader, request);
    const Region region = make_region(reader, request, frames.size());
    const std::filesystem::path directory = request.file.parent_path();
    const std::string asset_path = format_asset_path(request.file, directory);
    const std::filesystem::path mesh_file =
        std::filesystem::path(request.file)
            .replace_extension(".mesh" + request.file.extension().string());
    for (const std::filesystem::path& path : {request.file, mesh_file})
        check_commit(path, request.overwrite);
    const MaterialPlan plan = plan_material(reader);
    const Frames samples = add_boundary_frames(reader, frames);
    const std::vector<MeshFrame> meshes =
        displace_mesh(reader, region.list_rest_positions(), samples, request.threads);

    const std::string root = reader.is_looping() ? "/Loop" : "/Ocean";
    const Json& output = reader.get_json()["settings"]["output"];
    const StageTransform transform{output["axes"].get<std::string>().starts_with('y'),
                                   output["units"] == "cm" ? 100.0 : 1.0};
    const auto write_sea = [&](UsdaWriter& usda) {
        write_surface(usda, reader, region, transform, root + "/Materials/Water");
        write_mesh(usda, reader, {region, samples, meshes, request.threads}, transform,
                   root + "/Materials/Plain");
        usda.write_block(R"(def Scope "Materials")", [&] {
            usda.write_block(R"(def Material "Water")", [&] {
                write_materialx(
                    usda, reader,
                    {root + "/Materials/Water", add_boundary_frames(reader, reader.get_frames()),
                     directory, plan.is_omitted});
                write_preview_material(usda, root + "/Materials/Water");
            });
            usda.write_block(R"(def Material "Plain")",
                             [&] { write_preview_material(usda, root + "/Materials/Plain"); });
        });
        write_variants(usda);
    };

    make_directory(directory);
    const std::uint64_t bytes =
        write_layer(request.file, request.overwrite, reader, transform, "", [&](UsdaWriter& usda) {
            if (reader.is_looping()) write_loop(usda, reader, asset_path);
            usda.write_block(
                fmt::format(R"({} (
    kind = "component"
    variants = {{ string form = "{}" }}
    prepend variantSets = "form"
))",
                            reader.is_looping() ? R"(class Xform "Loop")" : R"(def Xform "Ocean")",
                            plan.has_complete_surface ? "surface" : "mesh"),
                [&] { write_sea(usda); });
        });
    // For importers that cannot select a variant, such as Blender's.
    write_layer(mesh_file, request.overwrite, reader, transform, asset_path, [](UsdaWriter& usda) {
        usda.write_block(R"(over "Ocean" (variants = { string form = "mesh" }))", [] {});
    });
    return {
        {region.low, region.high}, region.points, frames.size(), bytes, mesh_file, plan.warning};
}

}  // namespace ocean
