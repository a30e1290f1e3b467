#pragma once

#include "datasets/source/source.hpp"
#include "harness/cli/command.hpp"

namespace lowstar::cli {

/// INPUT and its options, which every command that reads data takes.
class InputSettings {
 public:
  /// They store into this object, which must not move afterwards.
  std::vector<Argument> arguments();

  /// Throws InputError if the options contradict each other.
  [[nodiscard]] Source source() const;
  [[nodiscard]] BuildContext context() const;
  /// Throws InputError if writing `output` would replace INPUT.
  void check_is_not_input(const std::filesystem::path& output) const;
  /// The file's or the generator's name.
  [[nodiscard]] std::string name() const;
  [[nodiscard]] Field field() const { return Field(prime_); }
  [[nodiscard]] int threads() const { return threads_; }

 private:
  std::vector<Argument> origin_arguments();
  std::vector<Argument> complex_arguments();

  FileOrigin file_;
  GeneratorOrigin generator_;
  bool has_generator_options_ = false;
  ComplexOptions options_;
  std::optional<Projection> projection_;
  std::int64_t prime_ = 2;
  int threads_ = 0;
  std::optional<std::int64_t> memory_limit_;
};

}  // namespace lowstar::cli
