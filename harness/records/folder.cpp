#include "harness/records/folder.hpp"

#include <fcntl.h>
#include <sys/file.h>

#include <cerrno>
#include <set>
#include <sstream>

#include "algorithms/core/errors.hpp"
#include "analysis/records/lines.hpp"

namespace lowstar {
namespace {

namespace fs = std::filesystem;

std::set<std::string> barcode_files(const Json& manifest) {
  std::set<std::string> names;
  for (const Json& dataset : manifest.value("datasets", Json::array())) {
    const Json file = dataset.value("barcode", Json());
    if (file.is_string()) names.insert(fs::path(file.get<std::string>()).filename());
  }
  return names;
}

}  // namespace

ResultsFolder::ResultsFolder(fs::path path) : path_(std::move(path)) {
  fs::create_directories(path_);
  lock_ = Descriptor(path_ / ".lock", O_RDWR | O_CREAT);
  // Some cluster file systems have no locks at all, which is no reason not to run.
  if (flock(lock_.number(), LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
    throw InputError("another run is writing to ", path_.string(), "; give each its own --out");
  }
  read_manifest();
  read_records();
  read_curves();
}

void ResultsFolder::read_manifest() {
  const std::string text = text_of_file(path_ / "manifest.json");
  manifest_ = text.empty() ? Json{{"format", record_format}} : Json::parse(text, nullptr, false);
  if (!manifest_.contains("format")) {
    throw InputError((path_ / "manifest.json").string(),
                     " is not a lowstar manifest; remove it, or choose another --out");
  }
  check_format(manifest_);
}

void ResultsFolder::read_records() {
  std::istringstream lines(text_of_file(path_ / "runs.jsonl"));
  for (std::string line; std::getline(lines, line);) {
    try {
      const Record record = parse_record_line(line);
      entries_[record.id] = {record, line + '\n', ""};
    } catch (const InputError&) {
      const bool is_torn = lines.eof();
      if (!is_torn && !line.empty()) unreadable_lines_ += line + '\n';
    }
  }
}

void ResultsFolder::read_curves() {
  const std::string text = text_of_file(path_ / "curves.csv");
  if (!text.empty() && !text.starts_with("id,dataset,")) {
    throw InputError((path_ / "curves.csv").string(),
                     " was not written by lowstar; move it, or choose another --out");
  }
  std::istringstream lines(text);
  for (std::string line; std::getline(lines, line) && !lines.eof();) {
    const auto entry = entries_.find(line.substr(0, line.find(',')));
    if (entry != entries_.end()) entry->second.curve += line + '\n';
  }
}

const Record* ResultsFolder::find(const std::string& id) const {
  const auto entry = entries_.find(id);
  return entry == entries_.end() ? nullptr : &entry->second.record;
}

void ResultsFolder::keep_only(const std::vector<std::string>& ids) {
  std::map<std::string, Entry> kept;
  std::string lines;
  std::string curves = curve_header();
  for (const std::string& id : ids) {
    auto node = entries_.extract(id);
    if (!node) continue;
    lines += node.mapped().line;
    curves += node.mapped().curve;
    kept.insert(std::move(node));
  }

  std::string old_lines = std::exchange(unreadable_lines_, "");
  std::string old_curves;
  for (const auto& [id, entry] : std::exchange(entries_, std::move(kept))) {
    if (entry.record.status != Status::skipped) old_lines += entry.line;
    old_curves += entry.curve;
  }
  if (!old_lines.empty()) supersede(old_lines, old_curves);
  replace_durably(path_ / "runs.jsonl", lines);
  replace_durably(path_ / "curves.csv", curves);
}

void ResultsFolder::supersede(const std::string& lines, const std::string& curves) {
  const fs::path attic = path_ / "superseded";
  fs::create_directories(attic);
  const bool is_new = text_of_file(attic / "curves.csv").empty();
  append_durably(attic / "curves.csv", (is_new ? curve_header() : "") + curves);
  append_durably(attic / "runs.jsonl", lines);
}

void ResultsFolder::add(const Record& record, const std::string& curve) {
  Entry entry{record, record_line(record), curve};
  if (!curve.empty()) append_durably(path_ / "curves.csv", curve);
  append_durably(path_ / "runs.jsonl", entry.line);
  entries_[record.id] = std::move(entry);
}

void ResultsFolder::write_manifest(const Json& manifest) {
  const auto wanted = barcode_files(manifest);
  for (const std::string& name : barcode_files(manifest_)) {
    if (!wanted.contains(name)) fs::remove(path_ / "barcodes" / name);
  }
  manifest_ = manifest;
  replace_durably(path_ / "manifest.json",
                  manifest.dump(2, ' ', false, Json::error_handler_t::replace) + '\n');
}

}  // namespace lowstar
