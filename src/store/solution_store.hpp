// Stores the solutions of a bake, such as its heroes. Each is a file beside the manifest, with a
// digest of its settings in its name, so that concurrent runs need no lock.
#pragma once

#include <map>

#include "output/pattern.hpp"
#include "store/sequence.hpp"

namespace ocean {

class SolutionStore {
public:
    SolutionStore(OutputPattern pattern, const BakeDescriptor& descriptor);

    /// "heroes", or a layer's name.
    std::filesystem::path get_path(const std::string& name) const;
    /// The paths of all solutions that this bake can have.
    std::vector<std::filesystem::path> list_paths() const;

    /// Returns the stored solution, or else the result of `solve`, which write_pending() then
    /// stores.
    std::vector<float> load_or_solve(const std::string& name,
                                     const std::function<std::vector<float>()>& solve);

    /// Returns false if another run stored a solution first. The caller must then load them again.
    bool write_pending();

    /// Removes the solution files of other settings.
    void remove_stale() const;

private:
    OutputPattern pattern_;
    std::map<std::string, std::string> settings_;
    std::map<std::string, std::vector<float>> pending_;
};

}  // namespace ocean
