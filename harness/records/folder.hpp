#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "analysis/records/record.hpp"
#include "harness/records/files.hpp"

namespace lowstar {

/// The writing side of a results folder. A case is finished once its line in runs.jsonl is whole,
/// so whenever a run is cut short, the next one finds each case either finished or absent.
class ResultsFolder {
 public:
  /// Creates the folder, locks it until destroyed, and reads it. Throws InputError if another run
  /// has it, or if it holds files of another program or of a newer format.
  explicit ResultsFolder(std::filesystem::path path);

  [[nodiscard]] const Record* find(const std::string& id) const;

  /// Leaves just the cases of `ids`, in that order. Other finished cases move to superseded/.
  void keep_only(const std::vector<std::string>& ids);

  /// `curve` is the case's lines of curves.csv.
  void add(const Record& record, const std::string& curve);

  /// Also removes the barcodes that the old manifest names and this one does not.
  void write_manifest(const Json& manifest);

 private:
  struct Entry {
    Record record;
    std::string line;
    std::string curve;
  };

  void read_manifest();
  void read_records();
  void read_curves();
  void supersede(const std::string& lines, const std::string& curves);

  std::filesystem::path path_;
  Descriptor lock_;
  Json manifest_;
  std::map<std::string, Entry> entries_;
  std::string unreadable_lines_;
};

}  // namespace lowstar
