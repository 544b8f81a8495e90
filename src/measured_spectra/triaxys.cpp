// The non-directional report of a TRIAXYS buoy: lines of "NAME = value", and then a row of
// frequency and density for each bin.
#include "measured_spectra/line_reader.hpp"
#include "measured_spectra/record.hpp"

namespace ocean {

bool is_triaxys(std::string_view text) {
    const std::string head = to_lowercase(text.substr(0, 1000));
    return head.find("triaxys buoy data") != std::string::npos &&
           head.find("non-directional spectrum") != std::string::npos;
}

Record read_triaxys(std::string_view text, const RecordRequest& request) {
    LineReader lines(text, request.file);
    Record record;
    std::size_t rows = 0;
    std::size_t expected_rows = 0;
    while (lines.read_line()) {
        if (to_lowercase(trim(lines.get_line())).starts_with("number of frequencies")) {
            expected_rows = lines.read_integer(lines.get_words().size() - 1, 2, max_frequencies);
        }
        if (!parse_number<double>(lines.get_words().front())) continue;
        ++rows;
        if (lines.read_number(0) == 0) continue;
        record.frequencies.push_back(lines.read_number(0));
        record.energy.push_back(lines.read_number(1) > min_energy ? lines.read_number(1) : 0);
        record.directions.emplace_back();
    }
    if (rows < expected_rows) throw lines.make_truncation_error("the rest of the spectrum");
    check_frequencies(record.frequencies, lines);
    return select_single_record(request, record);
}

}  // namespace ocean
