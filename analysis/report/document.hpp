#pragma once

#include <string>
#include <vector>

#include "analysis/figures/draw.hpp"
#include "analysis/tables/table.hpp"

namespace lowstar::report {

struct Section {
  std::string title;
  std::vector<tables::Table> tables = {};
  std::vector<figures::Figure> figures = {};
  std::size_t leading_tables = 1;  ///< on the page, the others follow the figures
  bool in_terminal = false;        ///< whether the summary on standard output has its tables
  std::string hardware = {};       ///< if the report covers several kinds

  /// These leave out what is empty.
  void add(tables::Table table);
  void add(figures::Figure figure);
};

/// A figure at the top of the page.
struct Highlight {
  std::string value;
  std::string meaning;
  tables::Tone tone = tables::Tone::plain;
};

struct Document {
  std::string title;
  std::string description;
  std::string byline;
  std::vector<Highlight> highlights;
  std::vector<std::string> notices;  ///< such as why figures are missing
  std::vector<Section> sections;
};

/// One page that needs no other file and runs no script. Figures without a drawing are left out.
std::string to_html(const Document& document, const figures::Drawings& drawings);

std::string to_terminal(const Document& document);

}  // namespace lowstar::report
