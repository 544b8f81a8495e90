// `displacement_bound` of the bake and of its layers, against the baked pixels.
#include <random>

#include "support/program.hpp"

namespace test {
namespace {

struct Motion {
    double largest = 0;  ///< Metres.
    /// The largest difference in horizontal displacement between adjacent texels, in texel widths.
    double strain = 0;
};

Motion measure_motion(const Sandbox& sandbox, const std::string& directory,
                      const std::string& sequence, double texel_width) {
    Motion motion;
    for (const auto& entry : fs::directory_iterator(sandbox.get_path(directory))) {
        if (!entry.path().filename().string().starts_with(sequence + ".")) continue;
        const Pixels pixels = read_exr(entry.path());
        const std::vector<double>& u = pixels[0].values;
        const std::vector<double>& v = pixels[1].values;
        for (std::size_t i = 0, side = pixels[0].size; i + side < u.size(); ++i) {
            const double up = pixels[2].values[i];
            motion.largest = std::max(motion.largest, u[i] * u[i] + v[i] * v[i] + up * up);
            motion.strain =
                std::max({motion.strain, std::abs(u[i + 1] - u[i]), std::abs(v[i + side] - v[i])});
        }
    }
    return {std::sqrt(motion.largest), motion.strain / texel_width};
}

// Bakes frames that are far apart, and checks the first layer's bound from both sides.
Motion check_layer_bound(Sandbox& sandbox, const std::string& keys, const std::string& frames) {
    INFO(keys);
    const std::string directory = sandbox.bake(keys + " output.type=half", "-f " + frames);
    const Json layer = Json::parse(sandbox.read_file(directory + "/ocean.json"))["layers"][0];
    const Json& sheet = layer["sheets"][0];
    const std::array<double, 4> window = sheet["windows"].front();
    const Motion motion =
        measure_motion(sandbox, directory, "displacement_" + layer["name"].get<std::string>(),
                       (window[2] - window[0]) / sheet["resolution"][0].get<double>());
    const double bound = layer["displacement_bound"];
    fmt::print("bound / largest {:.2f}, strain {:.2f}: {}\n", bound / motion.largest, motion.strain,
               keys);
    CHECK(motion.largest <= bound);
    CHECK(bound < 3 * motion.largest);
    fs::remove_all(sandbox.get_path(directory));
    return motion;
}

std::string write_bed(const Sandbox& sandbox, int side, double cell,
                      const std::function<double(double, double)>& get_height) {
    std::string text = fmt::format("ncols {0}\nnrows {0}\ncellsize {1}\n", side, cell);
    for (int row = 0; row < side; ++row) {
        for (int column = 0; column < side; ++column)
            text += fmt::format(
                "{:.3f} ", get_height(cell * (column - side / 2.0), cell * (side / 2.0 - row)));
    }
    sandbox.write_file("bed.asc", text);
    return " shore.bed=bed.asc";
}

std::string format_swell(double height, double period, double direction = 0) {
    return fmt::format(
        "tile.size={:.0f} tile.resolution=128 sea.spectrum=none swell.1.height={:.2f} "
        "swell.1.period={:.1f} swell.1.direction={:.0f}",
        8 * period * period, height, period, direction);
}

constexpr const char* shore_frames = "1-1200x67";

}  // namespace

TEST_CASE("a rough bed does not tear the water" * many_bakes) {
    Sandbox sandbox;
    std::mt19937 random(1);
    std::normal_distribution<double> noise(-2, 1.5);
    const std::string bed =
        write_bed(sandbox, 300, 0.5, [&](double, double) { return noise(random); });
    CHECK(check_layer_bound(sandbox, format_swell(2, 10) + bed, shore_frames).strain < 1);
}

TEST_CASE("a shore's bound holds for a long swell, high choppiness and a lake" * many_bakes) {
    Sandbox sandbox;
    const std::string beach = write_bed(
        sandbox, 100, 5, [](double u, double) { return std::max((u - 150) / 25, -15.0); });
    check_layer_bound(sandbox, format_swell(1.5, 18) + " sea.depth=15" + beach, shore_frames);
    check_layer_bound(sandbox, format_swell(1.5, 9) + " sea.depth=15 sea.choppiness=2.5" + beach,
                      shore_frames);
    const std::string lake =
        write_bed(sandbox, 100, 3, [](double u, double v) { return std::hypot(u, v) / 12 - 9; });
    check_layer_bound(sandbox, format_swell(0.6, 4) + lake, shore_frames);
}

TEST_CASE("a shore's bound holds for random beds and seas" * many_bakes) {
    Sandbox sandbox;
    std::mt19937 random(7);
    const auto draw = [&](double low, double high) {
        return std::lerp(low, high, random() / 0x1p32);
    };
    for (int trial = 0; trial < 6; ++trial) {
        const double depth = draw(5, 25);
        const double slope = std::exp(draw(std::log(0.02), std::log(0.6)));
        const double roughness = std::pow(draw(0, 1.3), 2);
        const double island_u = draw(-80, 0);
        const double cell = draw(1.5, 4);
        const std::string bed = write_bed(sandbox, 128, cell, [&](double u, double v) {
            return std::max({slope * (u - 70), 2 - slope * std::hypot(u - island_u, v), -depth}) +
                   draw(-roughness, roughness);
        });
        const double period = draw(6, 16);
        const double height = draw(0.1, 1) * std::min(0.3 * depth, 0.04 * period * period);
        std::string keys = format_swell(height, period, draw(-60, 60));
        const double choppiness = draw(0, 2);
        keys += fmt::format(" sea.depth={:.1f} sea.choppiness={:.1f}", depth, choppiness);
        // Strain is proportional to choppiness.
        CHECK(check_layer_bound(sandbox, keys + bed, shore_frames).strain <
              1.5 * std::max(choppiness, 1.0));
    }
}

TEST_CASE("a ship's bound holds for random hulls, speeds, turns and depths" * many_bakes) {
    Sandbox sandbox;
    const std::string sea = "tile.resolution=16 sea.height=0 ";
    check_layer_bound(
        sandbox,
        sea + "sea.depth=6.7 ship.1.length=237 ship.1.draught=6 ship.1.path={0=[0,0],24=[7.5,0]}",
        "1-400x133");
    std::mt19937 random(3);
    const auto draw = [&](double low, double high) {
        return std::lerp(low, high, random() / 0x1p32);
    };
    for (int trial = 0; trial < 10; ++trial) {
        const double length = std::exp(draw(std::log(4), std::log(250)));
        const double speed = std::min(draw(0.15, 1.1) * std::sqrt(9.81 * length), 14.0);
        const double draught = length * draw(0.02, 0.07);
        std::string keys =
            sea + fmt::format("ship.1.length={:.1f} ship.1.draught={:.2f} ", length, draught);
        keys += fmt::format("ship.1.waves={:.1f} ", draw(0.5, 2));
        // From rest, and then into a turn.
        keys += fmt::format("ship.1.path={{-24=[0,0],0=[0,0],720=[{:.0f},0],1440=[{:.0f},{:.0f}]}}",
                            20 * speed, 35 * speed, draw(0, 20) * speed);
        if (trial % 2 == 1) keys += fmt::format(" sea.depth={:.2f}", draught * draw(1.2, 6));
        check_layer_bound(sandbox, keys, "240-1440x240");
    }
}

TEST_CASE("the bound of a regular wave is close to its amplitude") {
    Sandbox sandbox;
    const std::string directory =
        sandbox.bake("tile.resolution=64 sea.spectrum=none wave.1.height=2");
    const double bound =
        Json::parse(sandbox.read_file(directory + "/ocean.json"))["displacement_bound"];
    const double largest = measure_motion(sandbox, directory, "displacement", 1).largest;
    CHECK(largest <= bound);
    CHECK(bound < 1.5 * largest);
}

}  // namespace test
