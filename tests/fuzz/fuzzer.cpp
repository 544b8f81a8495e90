// For libFuzzer: see scripts/fuzz.
#include <cstdint>
#include <cstdlib>
#include <fstream>

#include "fuzz/inputs.hpp"
#include "support/samples.hpp"

// Starts the corpus, the directory named first, with one sound input for each reader.
extern "C" int LLVMFuzzerInitialize(int* /*count*/, char*** arguments) {
    const std::filesystem::path corpus = (*arguments)[1];
    std::ofstream(corpus / "realtime") << test::make_realtime_file();
    std::ofstream(corpus / "historical")
        << test::make_historical_file("YY MM DD hh", "98 03 04 06");
    std::ofstream(corpus / "swan") << test::make_swan_file();
    std::ofstream(corpus / "bed") << "ncols 2\nnrows 2\ncellsize 5\nNODATA_value -9\n1 -2\n-9 4\n";
    std::ofstream(corpus / "frames") << "-10--1,5,10-20x2";
    return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    if (!test::handles_input({reinterpret_cast<const char*>(data), size})) std::abort();
    return 0;
}
