#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

namespace lowstar::cli {

enum ExitStatus {
  exit_done = 0,
  exit_failed = 1,       ///< a mismatch or a failed case
  exit_bad_input = 2,    ///< or bad usage
  exit_unavailable = 3,  ///< the algorithm cannot run on this machine
  exit_interrupted = 130,
};

// Each stores the text of an argument, or throws InputError. Whole numbers may be written as 1e6.
void assign(bool& target, const std::string& text);
void assign(int& target, const std::string& text);
void assign(std::int64_t& target, const std::string& text);
void assign(std::uint64_t& target, const std::string& text);
void assign(double& target, const std::string& text);
inline void assign(std::string& target, const std::string& text) { target = text; }
inline void assign(std::filesystem::path& target, const std::string& text) { target = text; }
template <class T>
void assign(std::optional<T>& target, const std::string& text) {
  assign(target.emplace(), text);
}
template <class T>
void assign(std::vector<T>& target, const std::string& text) {
  assign(target.emplace_back(), text);
}

/// Describes one argument without CLI11, which takes so long to compile that one file includes it.
struct Argument {
  std::string names;       ///< "INPUT" for a positional one, or "-o,--out"
  std::string value_name;  ///< empty for a flag
  std::string help;
  std::function<void(const std::string&)> store;
  bool is_repeatable = false;
  bool is_required = false;
  std::vector<std::string> choices = {};

  Argument required(bool value = true) && {
    is_required = value;
    return std::move(*this);
  }
  Argument one_of(std::vector<std::string> values) && {
    choices = std::move(values);
    return std::move(*this);
  }
};

/// A vector as `target` lets the option be given many times.
template <class T>
Argument option(std::string names, std::string value_name, T& target, std::string help) {
  constexpr bool is_list = requires { target.emplace_back(); };
  return {std::move(names), std::move(value_name), std::move(help),
          [&target](const std::string& text) { assign(target, text); }, is_list};
}

template <class T>
Argument positional(const std::string& name, T& target, std::string help) {
  return option(name, name, target, std::move(help)).required();
}

inline Argument flag(std::string names, bool& target, std::string help) {
  return {std::move(names), "", std::move(help), [&target](const std::string&) { target = true; }};
}

/// A subcommand. Its arguments store into settings that `run` owns.
struct Command {
  std::string name;
  std::string summary;  ///< empty to leave the command out of the help
  std::string example;
  std::vector<Argument> arguments;
  std::function<int()> run;  ///< returns the exit status, or throws

  Command with(const std::vector<Argument>& more) && {
    arguments.insert(arguments.end(), more.begin(), more.end());
    return std::move(*this);
  }
};

/// One line for the user, on standard error.
void tell(const std::string& message);

}  // namespace lowstar::cli
