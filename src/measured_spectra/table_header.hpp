// The names above a table's columns: what each column holds, and in which unit.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "measured_spectra/line_reader.hpp"

namespace ocean {

struct TableHeader {
    enum Role { frequency, density, direction, spread, a1, b1, role_count };

    struct Column {
        std::size_t index;
        std::string name;
        /// To Hz, m^2/Hz, degrees of travel from +U, or degrees.
        double (*convert)(double);
    };

    /// Leaves `lines` on the header's last line. Throws InputError if there is no header, or if it
    /// leaves the meaning of a column open.
    explicit TableHeader(LineReader& lines);

    char separator;
    std::vector<std::string> names;
    std::array<std::optional<Column>, role_count> columns;
};

std::vector<std::string> split_cells(std::string_view line, char separator);

std::optional<double> parse_cell_number(std::string cell);

}  // namespace ocean
