#include "analysis/tables/render.hpp"

#include <fmt/format.h>

#include <array>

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
  constexpr std::size_t longest_unbroken = 40;
  std::string alignment;
  std::vector<std::string> headings;
  for (std::size_t column = 0; column < table.header.size(); ++column) {
    const bool is_prose = table.longest(column, &Entry::text) > longest_unbroken;
    alignment += table.has_numbers(column) ? "r" : is_prose ? "p{5cm}" : "l";
    headings.push_back(latex_heading(table, column));
  }
  std::string text = fmt::format(
      "% {}. {}\n\\begin{{tabular}}{{{}}}\n\\toprule\n{} \\\\\n\\midrule\n",
      latex_text(table.title), latex_text(table.caption), alignment, fmt::join(headings, " & "));
  for (const Row& row : table.rows) text += joined(row, " & ", latex_entry) + " \\\\\n";
  return text + "\\bottomrule\n\\end{tabular}\n";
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
