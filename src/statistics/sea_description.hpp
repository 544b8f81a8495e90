// The parts of a manifest that are derived from the sea without a device.
#pragma once

#include "sea/sea.hpp"

namespace ocean {

/// The stored settings, with derived entries: the measured record and its digest, the model
/// versions, and the foam cascade.
Json describe_sea(const Settings& settings, const Sea& sea);

/// Manifest fields that hosts would otherwise have to derive from the settings.
Json describe_host_fields(const Settings& settings, const Sea& sea);

}  // namespace ocean
