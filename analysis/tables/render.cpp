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

std::string html_row(const Row& row, const std::vector<bool>& has_numbers, std::size_t headings) {
  constexpr std::array tones = {"", " best", " tie", " failure", " muted"};
  std::string html = "<tr>";
  for (std::size_t column = 0; column < row.size(); ++column) {
    const Entry& entry = row[column];
    const char* tag = column < headings ? "th" : "td";
    html += fmt::format("<{} class=\"{}{}\">", tag, has_numbers[column] ? "number" : "text",
                        tones.at(static_cast<std::size_t>(entry.tone)));
    if (!entry.colour.empty()) html += fmt::format("<i style=\"background:{}\"></i>", entry.colour);
    html += html_text(marked_text(entry));
    if (!entry.note.empty()) html += fmt::format(" <small>{}</small>", html_text(entry.note));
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
  std::string alignment;
  for (std::size_t column = 0; column < table.header.size(); ++column) {
    alignment += table.has_numbers(column) ? 'r' : 'l';
  }
  std::string text =
      fmt::format("% {}. {}\n\\begin{{tabular}}{{{}}}\n\\toprule\n{} \\\\\n\\midrule\n",
                  latex_text(table.title), latex_text(table.caption), alignment,
                  joined(table.header, " & ", latex_entry));
  for (const Row& row : table.rows) text += joined(row, " & ", latex_entry) + " \\\\\n";
  return text + "\\bottomrule\n\\end{tabular}\n";
}

std::string to_html(const Table& table) {
  std::vector<bool> has_numbers(table.header.size());
  for (std::size_t i = 0; i < has_numbers.size(); ++i) has_numbers[i] = table.has_numbers(i);
  std::string html = fmt::format("<table>\n<thead>{}</thead>\n<tbody>\n",
                                 html_row(table.header, has_numbers, table.header.size()));
  for (const Row& row : table.rows) html += html_row(row, has_numbers, table.name_columns);
  return html + "</tbody>\n</table>\n";
}

}  // namespace lowstar::tables
