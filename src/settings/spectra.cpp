#include "settings/spectra.hpp"

namespace ocean {

const std::vector<Spectrum>& get_all_spectra() {
    using enum Spectrum::Law;
    static const std::vector<Spectrum> spectra{
        {"phillips", amplitude},  //
        {"pierson-moskowitz", fully_developed},
        {"jonswap", fetch},
        {"tma", fetch, "jonswap"},
        {"measured", record},
        {"none", none},
    };
    return spectra;
}

}  // namespace ocean
