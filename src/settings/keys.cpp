#include "settings/keys.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "settings/keyframes.hpp"
#include "settings/values.hpp"

namespace ocean {
namespace {

template <class Owner, class Member, class T>
typename Key<Owner>::Field make_field(Member Owner::* member, const value::ValueType<T>& kind) {
    const auto read = [=](Owner& owner, const Json& value) {
        owner.*member = is_auto(value) ? Owner{}.*member : Member(kind.read(value));
    };
    const auto write = [=](const Owner& owner) {
        const std::optional<T> value = owner.*member;
        return value ? kind.write(*value) : Json("auto");
    };
    return {kind.allowed, read, write, kind.schema};
}

template <class Field>
Field make_animatable(Field field) {
    field.is_animatable = true;
    return field;
}

template <class Field>
Field omit_default(Field field) {
    field.omits_default = true;
    return field;
}

template <class Field>
Field use_own_keyframes(Field field) {
    field.has_own_keyframes = true;
    return field;
}

template <class Owner>
KeyArray make_key_array(const std::string& name, std::vector<Owner> Settings::* tables,
                        std::size_t max_count, const std::string& example, InvalidationScope scope,
                        const std::vector<Key<Owner>>& keys) {
    const auto bind_keys = [=](std::size_t number) {
        std::vector<Key<Settings>> all;
        for (const Key<Owner>& key : keys) {
            const auto read = [=, element_field = key.field.read](Settings& s, const Json& value) {
                element_field((s.*tables).at(number - 1), value);
            };
            const auto write = [=, element_field = key.field.write](const Settings& s) {
                return element_field((s.*tables).at(number - 1));
            };
            all.push_back({key.name,
                           {key.field.allowed, read, write, key.field.schema,
                            key.field.is_animatable, false, key.field.has_own_keyframes},
                           key.help,
                           key.is_active,
                           key.scope == InvalidationScope::alias ? key.scope : scope});
        }
        return all;
    };
    return {name,
            max_count,
            example,
            scope,
            [=](const Settings& s) { return (s.*tables).size(); },
            [=](Settings& s, std::size_t count) { (s.*tables).resize(count); },
            [=](Settings& s, std::size_t number) { (s.*tables).at(number - 1) = {}; },
            bind_keys};
}

bool is_always_active(const Settings& /*settings*/) {
    return true;
}
bool has_sea(const Settings& s) {
    return s.spectrum->law != Spectrum::Law::none;
}
bool is_measured(const Settings& s) {
    return s.spectrum->law == Spectrum::Law::record;
}
bool is_parametric(const Settings& s) {
    return has_sea(s) && !is_measured(s);
}
bool needs_wind(const Settings& s) {
    return has_sea(s) && !s.beaufort;
}
bool needs_amplitude(const Settings& s) {
    return s.spectrum->law == Spectrum::Law::amplitude && !s.height && !s.beaufort;
}
bool is_peaked(const Settings& s) {
    return s.spectrum->law == Spectrum::Law::fetch;
}
bool needs_fetch(const Settings& s) {
    return is_peaked(s) && !(s.height && s.period) && !s.beaufort;
}
bool is_cos_2s(const Settings& s) {
    return has_sea(s) && get_spreading(s) == Spreading::cos_2s;
}

constexpr const char* direction_help = "Where waves travel to, counter-clockwise from +U.";
constexpr const char* bearing_help =
    "Instead of direction: the compass bearing that waves come from. +V is north.";

}  // namespace

// clang-format off
const std::vector<Key<Settings>>& get_setting_keys() {
    using namespace value;
    using S = Settings;
    static const std::vector<Key<S>> keys{
        {"seed", make_field(&S::seed, make_seed_type()),
         "Picks the random waves."},

        {"tile.size", make_field(&S::sizes, make_lengths_type(0.1, max_cascades)),
         "The side of the tile. A list makes cascades."},
        {"tile.resolution", make_field(&S::resolutions, make_resolutions_type()),
         "Texels along a side."},
        {"tile.handover", omit_default(make_field(&S::handovers, make_lengths_type(0.001, max_cascades - 1))),
         "The wavelengths at which each cascade gives way to the next; auto is a quarter of each "
         "smaller tile.", [](const S& s) { return s.sizes.size() > 1; }},
        {"tile.variation", omit_default(make_field(&S::variation, make_number_type(0, 1))),
         "Hides repetition, by a static texture that warps the lookup coordinates.", is_always_active,
         InvalidationScope::no_map},

        {"time.frames", make_field(&S::frames, make_frames_type()),
         "The frames to bake; auto is one whole loop from 1, or 1-240.", is_always_active, InvalidationScope::no_map},
        {"time.fps", make_field(&S::fps, make_frame_rate_type()),
         "Frames per second."},
        {"time.loop_frames", make_field(&S::loop_frames, make_integer_type(0, max_frame_count)),
         "The sea repeats after this many frames; 0 is no loop."},
        {"time.speed", make_animatable(make_field(&S::speed, make_number_type(0, 1000))),
         "Seconds of sea to a second of playback."},
        {"time.offset", make_field(&S::offset, make_number_type(-1e9, 1e9, "s")),
         "The sea's time at frame 0."},

        {"sea.spectrum", make_field(&S::spectrum, make_spectrum_type()),
         "The spectrum of the wind sea; none leaves only the swells."},
        {"sea.wind_speed", make_animatable(make_field(&S::wind_speed, make_number_type(0, 100, "m/s"))),
"The wind at 10 m. It also sets foam and roughness.", needs_wind},
        {"sea.beaufort", omit_default(make_animatable(make_field(&S::beaufort, make_number_type(0, 12)))),
         "Instead of wind_speed: that force's wind and, unless they are given, its height and period.",
         has_sea},
        {"sea.direction", make_animatable(make_field(&S::direction, make_direction_type())),
         direction_help, has_sea},
        {"sea.coming_from", make_animatable(make_field(&S::direction, make_bearing_type())),
         bearing_help, has_sea, InvalidationScope::alias},
        {"sea.upwind", make_animatable(make_field(&S::upwind, make_number_type(0, 0.5))),
         "The fraction of the wind sea's energy that runs the opposite way.", has_sea},
        {"sea.choppiness", make_animatable(make_field(&S::choppiness, make_number_type(0, 10))),
         "Scales horizontal motion, which sharpens crests; 1 is physical."},
        {"sea.order", omit_default(make_field(&S::order, make_integer_type(1, 2))),
         "2 adds the bound second-order waves: higher crests, flatter troughs, and a mean level of 0."},
        {"sea.gain", omit_default(make_field(&S::gain, make_gains_type())),
         "Scales the wind sea's amplitudes by wavelength; sea.height still applies.", has_sea},
        {"sea.amplitude", make_animatable(make_field(&S::amplitude, make_number_type(0, 100))),
         "Phillips's constant A.", needs_amplitude},
        {"sea.damping_length", make_field(&S::damping_length, make_number_type(0, 1000, "m")),
         "Fades out waves shorter than about six times this."},
        {"sea.gravity", make_field(&S::gravity, make_number_type(0.1, 100, "m/s^2")),
         "The acceleration of gravity."},
        {"sea.height", make_animatable(make_field(&S::height, make_number_type(0, 100, "m"))),
         "Significant wave height; auto follows the wind.", is_parametric},
        {"sea.period", make_animatable(make_field(&S::period, make_number_type(0.05, 60, "s"))),
         "Peak period; auto follows the wind.", is_parametric},
        {"sea.fetch", make_animatable(make_field(&S::fetch, make_number_type(1, 1e8, "m"))),
         "JONSWAP and TMA: how far the wind has blown over water.", needs_fetch},
        {"sea.gamma", make_animatable(make_field(&S::gamma, make_number_type(1, 20))),
         "JONSWAP and TMA: the peak's sharpness; auto is 3.3, fading to 1 in a fully grown sea.",
         is_peaked},
        {"sea.depth", make_field(&S::depth, make_number_type(0.01, 20'000, "m")),
         "The water's depth; auto is deep."},
        {"sea.surface_tension", make_field(&S::surface_tension, make_number_type(0, 10, "N/m")),
         "Speeds up ripples; water's is 0.074."},
        {"sea.spreading", make_field(&S::spreading, make_choice_type<Spreading>(
             {"cos2", "donelan-banner", "mitsuyasu", "hasselmann", "cos-2s"})),
         "How energy spreads over directions; auto is cos2 for Phillips, else donelan-banner.",
         has_sea},
        {"sea.spread", make_animatable(make_field(&S::spread, make_number_type(1, 81, "degrees"))),
         "With cos-2s spreading: the circular standard deviation of direction.", is_cos_2s},
        {"sea.elongation", make_animatable(make_field(&S::elongation, make_number_type(0, 1))),
         "Lengthens the crests of long waves.", has_sea},
        {"sea.min_wavelength", make_field(&S::min_wavelength, make_number_type(0, 100'000, "m")),
         "Fades out shorter waves; auto keeps them."},
        {"sea.max_wavelength", make_field(&S::max_wavelength, make_number_type(0.001, 1e6, "m")),
         "Fades out longer waves; auto keeps them."},
        {"sea.file", make_field(&S::file, make_path_type()),
"Measured: an NDBC, SWAN or WAVEWATCH III spectrum, or a table.", is_measured, InvalidationScope::no_map},
        {"sea.record", make_field(&S::record, make_utc_time_type()),
         "Measured: the record to use; auto is the latest complete one.", is_measured},
        {"sea.location", make_field(&S::location, make_integer_type(1, 1'000'000)),
         "Measured: the index of the location in the file, from 1, counting empty ones.", is_measured},

        {"foam.coverage", make_animatable(make_field(&S::foam_coverage, make_number_type(0, 1))),
         "The mean of the foam map; auto follows the wind.", is_always_active, InvalidationScope::foam_maps},
        {"foam.lifetime", make_field(&S::foam_lifetime, make_number_type(0, 60, "s")),
"From breaking until that patch is gone; streaks outlast it.", is_always_active, InvalidationScope::foam_maps},
        {"foam.size", omit_default(make_field(&S::foam_size, make_number_type(0.1, 10))),
         "Scales the size of whitecaps, at the same coverage.", is_always_active, InvalidationScope::foam_maps},
        {"foam.streaks", omit_default(make_animatable(make_field(&S::foam_streaks, make_number_type(0, 1)))),
         "The fraction of the coverage that lies in streaks; auto follows the wind.", is_always_active,
         InvalidationScope::foam_maps},

                {"shore.bed", omit_default(make_field(&S::bed, make_path_type())),
         "Heights in metres, negative under water: an EXR, a 16-bit PNG or an ESRI ASCII grid. \"bay\" is built in.",
         is_always_active, InvalidationScope::no_map},
        {"shore.size", omit_default(make_field(&S::bed_size, make_number_type(1, 100'000, "m"))),
         "The bed's extent along U; an ASCII grid gives its own.", is_always_active, InvalidationScope::no_map},
        {"shore.position", omit_default(make_field(&S::bed_position, make_position_type())),
         "Where the bed's middle is.", is_always_active, InvalidationScope::no_map},
        {"shore.level", omit_default(make_field(&S::bed_level, make_number_type(-12'000, 9000, "m"))),
         "The bed's height that is at level 0: the tide.", is_always_active, InvalidationScope::no_map},
        {"shore.scale", omit_default(make_field(&S::bed_scale, make_number_type(-1000, 1000))),
         "Turns the file's values into metres up: -1 for depths, 0.3048 for feet.", is_always_active, InvalidationScope::no_map},
        {"shore.range", omit_default(make_field(&S::bed_range, make_range_type())),
         "For a PNG: the heights of black and of white.", is_always_active, InvalidationScope::no_map},
        {"shore.variable", omit_default(make_field(&S::bed_variable, make_name_type())),
         "For an EXR with several layers: the channel that holds the heights.", is_always_active, InvalidationScope::no_map},

        {"look.water", omit_default(make_field(&S::water, make_water_type())),
         "The kind of water, or the colour of deep water. Like all of look, it changes no frame.",
         is_always_active, InvalidationScope::no_map},
        {"look.clarity", omit_default(make_field(&S::clarity, make_number_type(0.05, 200, "m"))),
         "How far one can see under water; auto follows look.water.", is_always_active, InvalidationScope::no_map},
        {"look.visibility", omit_default(make_field(&S::visibility, make_number_type(10, 1e7, "m"))),
         "How far one can see through the air; auto follows the wind.", is_always_active, InvalidationScope::no_map},

{"output.maps", make_field(&S::maps, make_maps_type()),
         "The maps to bake.", is_always_active, InvalidationScope::no_map},
        {"output.axes", make_field(&S::axes, make_choice_type<Axes>({"y-up", "z-up", "y-up-left", "z-up-left"})),
         "What R, G and B hold.", is_always_active, InvalidationScope::vector_maps},
        {"output.type", make_field(&S::type, make_choice_type<PixelType>({"float", "half"})),
         "32 or 16 bits to a channel."},
        {"output.compression", make_field(&S::compression, make_choice_type<Compression>(
             {"zip", "none", "zips", "piz", "pxr24"})),
         "All are lossless but pxr24, which rounds float to 24 bits."},
        {"output.mipmaps", make_field(&S::mipmaps, make_boolean_type()),
         "Writes tiled, mip-mapped files."},
        {"output.units", make_field(&S::units, make_choice_type<Units>({"m", "cm"})),
         "The unit of lengths and velocities in the files.", is_always_active, InvalidationScope::length_maps},
        {"output.tolerance", omit_default(make_field(&S::tolerance, make_number_type(0, 0.01))),
         "Rounds values, for smaller files: the rms error that this may add to the displacement, as a "
         "fraction of the significant height."},
    };
    return keys;
}

const std::vector<KeyArray>& get_key_arrays() {
    using namespace value;
    static const std::vector<KeyArray> all{
      make_key_array("swell", &Settings::swells, max_swells, "height=2", InvalidationScope::every_map, {
        {"height", make_animatable(make_field(&Swell::height, make_number_type(0, 100, "m"))), "Significant wave height."},
        {"period", make_animatable(make_field(&Swell::period, make_number_type(0.05, 60, "s"))), "Peak period."},
        {"direction", make_animatable(make_field(&Swell::direction, make_direction_type())), direction_help},
        {"coming_from", make_animatable(make_field(&Swell::direction, make_bearing_type())), bearing_help, is_always_active, InvalidationScope::alias},
        {"spread", make_animatable(make_field(&Swell::spread, make_number_type(1, 81, "degrees"))),
         "The circular standard deviation of direction."},
        {"gamma", make_animatable(make_field(&Swell::gamma, make_number_type(1, 20))), "The peak's sharpness."},
      }),
      make_key_array("hero", &Settings::heroes, max_heroes, "frame=96", InvalidationScope::every_map, {
        {"frame", make_field(&Hero::frame, make_integer_type(-max_frame_number, max_frame_number)),
         "The frame on which its crest stands there."},
        {"position", make_field(&Hero::position, make_position_type()), "Where, from the tile's corner."},
        {"crest", make_field(&Hero::crest, make_number_type(0.001, 200, "m")),
         "Its height above level 0; auto is the sea's significant height."},
      }),
      make_key_array("wave", &Settings::waves, max_waves, "height=2", InvalidationScope::every_map, {
        {"height", make_field(&RegularWave::height, make_number_type(0, 100, "m")), "Of one sine, from trough to crest."},
        {"period", make_field(&RegularWave::period, make_number_type(min_wave_period, max_wave_period, "s")),
         "It becomes that of the nearest wave that the largest tile holds."},
        {"direction", make_field(&RegularWave::direction, make_direction_type()), direction_help},
        {"coming_from", make_field(&RegularWave::direction, make_bearing_type()), bearing_help, is_always_active, InvalidationScope::alias},
        {"phase", make_field(&RegularWave::phase, make_direction_type()), "At 0, a crest is at the origin at time 0."},
      }),
      make_key_array("ship", &Settings::ships, max_ships, "length=30", InvalidationScope::no_map, {
        {"length", make_field(&Ship::length, make_number_type(0.5, 500, "m")), "At the waterline."},
        {"beam", make_field(&Ship::beam, make_number_type(0.05, 120, "m")), "Its width there; auto follows the length."},
        {"draught", make_field(&Ship::draught, make_number_type(0.01, 40, "m")), "Its depth; auto follows the length."},
        {"draft", make_field(&Ship::draught, make_number_type(0.01, 40, "m")), "Another spelling of draught.", is_always_active,
         InvalidationScope::alias},
        {"path", use_own_keyframes(make_field(&Ship::path, make_track_type())),
         "Where its middle is, in still water. Beyond the keys it goes straight on."},
        {"heading", use_own_keyframes(make_field(&Ship::heading, make_curve_type(make_number_type(-1e6, 1e6, "degrees"), true))),
         "Where its bow points, counter-clockwise from +U; auto is along the path."},
        {"waves", use_own_keyframes(make_field(&Ship::waves, make_curve_type(make_number_type(0, 10), false))), "Scales its waves."},
        {"foam", use_own_keyframes(make_field(&Ship::foam, make_curve_type(make_number_type(0, 10), false))), "Scales its white water."},
        {"reach", make_field(&Ship::wake_length, make_number_type(1, 20'000, "m")),
         "How far astern its waves are kept; auto is 10 lengths, or 40 s at its top speed if that is more."},
      }),
    };
    return all;
}
// clang-format on

const KeyArray* find_key_array(std::string_view name) {
    const auto found = std::ranges::find(get_key_arrays(), name, &KeyArray::name);
    return found == get_key_arrays().end() ? nullptr : &*found;
}

std::optional<BoundKey> find_key(std::string_view name) {
    const auto find_in = [](const std::vector<Key<Settings>>& keys, const std::string& table,
                            std::string_view leaf) -> std::optional<BoundKey> {
        const auto key = std::ranges::find(keys, leaf, &Key<Settings>::name);
        if (key == keys.end()) return std::nullopt;
        return BoundKey{*key,
                        table + (key->scope == InvalidationScope::alias ? key - 1 : key)->name};
    };
    const auto parts = split(name, '.');
    if (parts.size() != 3) return find_in(get_setting_keys(), "", name);
    const KeyArray* list = find_key_array(parts[0]);
    const auto number = parse_number<std::size_t>(parts[1]).value_or(0);
    if (list == nullptr || number == 0) return std::nullopt;
    return find_in(list->keys(number), std::string(name.substr(0, name.rfind('.') + 1)), parts[2]);
}

bool is_auto(const Json& value) {
    return value.is_string() && to_lowercase(trim(value.get<std::string>())) == "auto";
}

bool is_used(const Key<Settings>& key, const Settings& settings, bool directions_are_measured) {
    constexpr std::array direction_keys{"sea.direction", "sea.coming_from", "sea.spreading",
                                        "sea.spread", "sea.elongation"};
    return key.is_active(settings) &&
           !(directions_are_measured && std::ranges::count(direction_keys, key.name) > 0);
}

void set_value(Settings& settings, std::string_view key, const Json& value) {
    const auto [row, name] = find_key(key).value();
    settings.curves.erase(name);
    if (name == "sea.wind_speed" && !is_auto(value)) set_value(settings, "sea.beaufort", "auto");
    if (name == "sea.beaufort" && !is_auto(value)) settings.curves.erase("sea.wind_speed");
    if (!value.is_object() || row.field.has_own_keyframes) return row.field.read(settings, value);
    if (!row.field.is_animatable) {
        throw InputError(
            "it cannot change during a shot. Only keys that weigh the same waves can, such as the "
            "wind, a height, a period or a direction; give it one value");
    }
    const Key<Settings>::Field stored = find_key(name)->key.field;
    const Curve curve = read_keyframes(value, name.ends_with(".direction"),
                                       [&, &input = row.field](const Json& keyframe_value) {
                                           input.read(settings, keyframe_value);
                                           return stored.write(settings).get<double>();
                                       });
    stored.read(settings, curve.get_keyframes().front().value);
    const auto differs = [&](const Curve::Keyframe& k) {
        return k.value != curve.get_keyframes().front().value;
    };
    if (std::ranges::any_of(curve.get_keyframes(), differs)) settings.curves.emplace(name, curve);
}

Json get_value(const Settings& settings, std::string_view key) {
    const auto curve = settings.curves.find(std::string(key));
    if (curve == settings.curves.end()) return find_key(key).value().key.field.write(settings);
    return write_keyframes(curve->second, key.ends_with(".direction"));
}

Settings evaluate_settings(Settings settings, double frame) {
    for (const auto& [name, curve] : std::exchange(settings.curves, {})) {
        const double value = curve.evaluate(frame);
        find_key(name)->key.field.read(
            settings, name.ends_with(".direction") ? normalize_degrees(value) : value);
    }
    return settings;
}

}  // namespace ocean
