#include "analysis/tables/render.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "analysis/text/escape.hpp"

namespace lowstar::tables {
namespace {

template <class Render>
std::string joined(const Row& row, std::string_view separator, Render render) {
  std::string line;
  for (const Entry& entry : row) {
    if (&entry != row.data()) line += separator;
    line += render(entry);
  }
  return line;
}

std::string marked_text(const Entry& entry) {
  return entry.tone == Tone::tie ? fmt::format("≈ {}", entry.text) : entry.text;
}

bool is_bold(const Entry& entry) { return entry.tone == Tone::best || entry.tone == Tone::tie; }

std::string markdown_entry(const Entry& entry) {
  std::string text = markdown_text(marked_text(entry));
  if (is_bold(entry)) text = fmt::format("**{}**", text);
  return entry.note.empty() ? text : fmt::format("{} ({})", text, markdown_text(entry.note));
}

std::string csv_entry(const Entry& entry) {
  return entry.value ? fmt::format("{}", *entry.value) : csv_text(entry.text);
}

std::string latex_entry(const Entry& entry) {
  std::string text = latex_text(marked_text(entry));
  if (is_bold(entry)) text = fmt::format("\\textbf{{{}}}", text);
  if (entry.note.empty()) return text;
  return fmt::format("{} {{\\scriptsize {}}}", text, latex_text(entry.note));
}

std::string latex_heading(const Table& table, std::size_t column) {
  const auto [upper, lower] = table.heading_lines(column);
  if (upper.empty()) return latex_text(lower);
  return fmt::format(R"(\shortstack[{}]{{{}\\{}}})", table.has_numbers(column) ? 'r' : 'l',
                     latex_text(upper), latex_text(lower));
}

constexpr std::size_t prose_width = 30;  // in characters, of a p{5cm} column

bool is_prose(const Table& table, std::size_t column) {
  return !table.has_numbers(column) && table.longest(column, &Entry::text) > prose_width + 10;
}

/// As few runs of columns as fit a page, of about equal width, each after the name columns.
std::vector<std::vector<std::size_t>> latex_blocks(const Table& table) {
  constexpr double page_width = 105;
  const auto width_of = [&](std::size_t column) {
    return static_cast<double>(is_prose(table, column) ? prose_width : table.width(column));
  };
  std::vector<std::size_t> names;
  double room = page_width;
  double total = 0;
  for (std::size_t column = 0; column < table.header.size(); ++column) {
    if (column < table.name_columns) {
      names.push_back(column);
      room -= width_of(column);
    } else {
      total += width_of(column);
    }
  }
  const double share = total / std::ceil(total / std::max(room, page_width / 2));

  std::vector blocks(1, names);
  double used = 0;
  for (std::size_t column = names.size(); column < table.header.size(); ++column) {
    const bool is_full = used + width_of(column) / 2 > share * static_cast<double>(blocks.size());
    if (is_full && used > 0) blocks.push_back(names);
    blocks.back().push_back(column);
    used += width_of(column);
  }
  return blocks;
}

std::string latex_tabular(const Table& table, const std::vector<std::size_t>& columns) {
  std::string alignment;
  std::vector<std::string> headings;
  for (const std::size_t column : columns) {
    alignment += table.has_numbers(column) ? "r" : is_prose(table, column) ? "p{5cm}" : "l";
    headings.push_back(latex_heading(table, column));
  }
  std::string text = fmt::format("\\begin{{tabular}}{{{}}}\n\\toprule\n{} \\\\\n\\midrule\n",
                                 alignment, fmt::join(headings, " & "));
  for (const Row& row : table.rows) {
    Row shown;
    for (const std::size_t column : columns) shown.push_back(row[column]);
    text += joined(shown, " & ", latex_entry) + " \\\\\n";
  }
  return text + "\\bottomrule\n\\end{tabular}";
}

struct HtmlColumn {
  bool has_numbers;
  std::size_t note_width;  ///< which every row leaves free, so that the numbers line up
};

std::string html_row(const Row& row, const std::vector<HtmlColumn>& columns, std::size_t headings) {
  constexpr std::array tones = {"", " best", " tie", " failure", " muted"};
  std::string html = "<tr>";
  for (std::size_t column = 0; column < row.size(); ++column) {
    const Entry& entry = row[column];
    const char* tag = column < headings ? "th" : "td";
    html += fmt::format("<{} class=\"{}{}\">", tag, columns[column].has_numbers ? "number" : "text",
                        tones.at(static_cast<std::size_t>(entry.tone)));
    if (!entry.colour.empty()) html += fmt::format("<i style=\"background:{}\"></i>", entry.colour);
    html += html_text(marked_text(entry));
    if (const std::size_t width = columns[column].note_width; width > 0 && column >= headings) {
      html += fmt::format(" <small style=\"min-width:{}ch\">{}</small>", width + 1,
                          html_text(entry.note));
    }
    html += fmt::format("</{}>", tag);
  }
  return html + "</tr>\n";
}

}  // namespace

std::string to_markdown(const Table& table) {
  std::string text =
      fmt::format("### {}\n\n{}\n\n| {} |\n|", markdown_text(table.title),
                  markdown_text(table.caption), joined(table.header, " | ", markdown_entry));
  for (std::size_t column = 0; column < table.header.size(); ++column) {
    text += table.has_numbers(column) ? "--:|" : "---|";
  }
  for (const Row& row : table.rows) {
    text += fmt::format("\n| {} |", joined(row, " | ", markdown_entry));
  }
  return text + '\n';
}

std::string to_csv(const Table& table) {
  std::string text = joined(table.header, ",", csv_entry) + '\n';
  for (const Row& row : table.rows) text += joined(row, ",", csv_entry) + '\n';
  return text;
}

std::string to_latex(const Table& table) {
  std::vector<std::string> blocks;
  for (const auto& columns : latex_blocks(table)) blocks.push_back(latex_tabular(table, columns));
  const std::string stack =
      blocks.size() == 1 ? blocks.front()
                         : fmt::format("\\begin{{tabular}}{{@{{}}l@{{}}}}\n{}\n\\end{{tabular}}",
                                       fmt::join(blocks, " \\\\ \\addlinespace[2ex]\n"));
  // The stand-in lets a paper without graphicx take the table as it is.
  constexpr std::string_view within_line = R"(\noindent{\providecommand{\resizebox}[3]{#3}%
\resizebox{\ifdim\width>\linewidth\linewidth\else\width\fi}{!}{%)";
  return fmt::format("% {}. {}\n{}\n{}}}}}\n", latex_text(table.title), latex_text(table.caption),
                     within_line, stack);
}

std::string to_html(const Table& table) {
  constexpr std::size_t columns_that_fit = 11;  // more are scrolled, so text need not wrap
  std::vector<HtmlColumn> columns;
  for (std::size_t i = 0; i < table.header.size(); ++i) {
    columns.push_back({table.has_numbers(i), table.longest(i, &Entry::note)});
  }
  std::string html = fmt::format("<table{}>\n<thead>{}</thead>\n<tbody>\n",
                                 columns.size() > columns_that_fit ? " class=\"wide\"" : "",
                                 html_row(table.header, columns, columns.size()));
  for (const Row& row : table.rows) html += html_row(row, columns, table.name_columns);
  return html + "</tbody>\n</table>\n";
}

}  // namespace lowstar::tables
