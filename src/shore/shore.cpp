#include "shore/shore.hpp"

#include "base/error.hpp"
#include "base/text.hpp"
#include "shore/surf.hpp"
#include "shore/warnings.hpp"

namespace ocean {

std::vector<Layer> make_shore_layers(const Preset& preset, const Sea& sea) {
    if (!preset.settings.bed) {
        for (const auto& [key, origin] : preset.origins) {
            if (key.starts_with("shore."))
                throw InputError("{}: {} needs shore.bed, a file of heights.", origin, key);
        }
        return {};
    }
    const auto domain = std::make_shared<const ShoreDomain>(preset, sea);
    const Bed& bed = domain->bed;
    const int side = domain->resolution;
    const auto window = [domain](int) { return domain->get_window(); };
    const WaveClimate climate(sea);
    Raster<float> hollows;
    domain->rasterize_depths(2 * side, &hollows);

    Layer layer;
    layer.name = "shore";
    layer.settings_pointer = "/shore";
    layer.digest =
        compute_text_digest(serialize_json({bed.digest, bed.heights.width, bed.size.x, bed.size.y,
                                            bed.centre.x, bed.centre.y, sea.variation})) +
        "-2";
    layer.grids = {
        {{find_map("displacement"), find_map("normal"), find_map("velocity"), find_map("foam"),
          find_map("whitecaps"), find_map("spray"), find_map("height"), &get_traces_map()},
         2 * side,
         2 * side,
         window},
        {{&get_shelter_map()}, side, side, window}};
    // It keeps water out of hollows, so no mesh is too coarse to need it.
    layer.wavelengths = {domain->side, 2 * domain->side / side};
    layer.compute_bound = [domain, climate, sink = compute_sink(std::ranges::max(hollows.values))](
                              Synthesizer& synthesizer, const Solution& solution) {
        return std::max(1.01 * sink, solution.empty()
                                         ? estimate_wave_bound(synthesizer, *domain, climate)
                                         : ShoreSolution(*domain, solution).header.wave_bound);
    };
    layer.memory_bytes = sizeof(float) *
                         (2.0 * (2 * max_frequency_count * climate.heading_count + 13 +
                                 3.0 * static_cast<double>(climate.downwinds.size())) +
                          4 * 20) *
                         side * side;
    // As measured for Eigen's factors, with the sponge about the window.
    layer.memory_bytes += max_parallel_factorisations * 950 * std::pow(domain->cell_count + 40, 2);
    layer.summary = fmt::format(
        "a {} of {:.0f} x {:.0f} m, from {:.1f} to {:.1f} m high; a window of {:.0f} m with "
        "texels of {:.2g} m",
        domain->is_lake ? "lake bed" : "bed", bed.size.x, bed.size.y, bed.min_height,
        bed.max_height, domain->side, domain->side / side / 2);
    layer.warnings = list_shore_warnings(sea, *domain, hollows);
    layer.solve = [domain, climate](Synthesizer& synthesizer, int threads,
                                    const ProgressCallback& report_progress) {
        Solution solution = solve_shore(*domain, climate, synthesizer, threads, report_progress);
        // A long shot reaches about 1.5 times the sampled maximum, and the limiter starts at 1.8.
        const float sampled = 2.25F * ShoreMaps(synthesizer, *domain, climate, solution)
                                          .sample_largest_displacement(climate.frames);
        float& bound = solution[offsetof(ShoreHeader, wave_bound) / sizeof(float)];
        bound = std::min(bound, sampled);
        return solution;
    };
    layer.make_renderer = [domain, climate](Synthesizer& synthesizer,
                                            const Solution& solution) -> Layer::Renderer {
        return
            [maps = std::make_shared<ShoreMaps>(synthesizer, *domain, climate, solution)](
                const Map& map, int frame, Planes channels) { maps->render(map, frame, channels); };
    };
    return {layer};
}

}  // namespace ocean
