#pragma once

#include <string>

#include "analysis/tables/table.hpp"

namespace lowstar::tables {

/// With title and caption. A wide table continues in further blocks.
std::string to_terminal(const Table& table);
/// With title and caption.
std::string to_markdown(const Table& table);
/// The header and the rows, with numbers in full.
std::string to_csv(const Table& table);
/// A `tabular` that needs only the package booktabs.
std::string to_latex(const Table& table);
/// A `<table>`.
std::string to_html(const Table& table);

}  // namespace lowstar::tables
