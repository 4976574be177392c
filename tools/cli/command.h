#pragma once

// Commands are plain data, from which the parser, --help, man pages and completion are derived.

#include <cstdint>
#include <filesystem>
#include <limits>
#include <memory>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace framelock::cli {

inline constexpr std::string_view version = "0.2.0";

enum class Exit : int {
  ok = 0,
  failed = 1,     // a difference, a failed `expect`, a missing golden or no route
  bad_input = 2,  // bad usage, or a file that cannot be read or written
};

struct Option {
  // A bool is a switch, and a vector may be repeated. The target's initial value is the default.
  using Target =
      std::variant<bool*, int*, std::int64_t*, double*, std::string*, std::filesystem::path*,
                   std::vector<std::string>*, std::vector<std::filesystem::path>*>;

  std::string_view names;  // "--jobs", "-o,--output", or "PATH" for a positional argument
  std::string_view value;  // what the help calls an option's value
  Target target;
  std::string_view help;
  bool required = false;
  std::int64_t min = 0;  // of a number
  std::int64_t max = std::numeric_limits<int>::max();

  // Returns `help`, and then the target's value as the default, if the user could have given it.
  std::string description() const;

  bool is_positional() const { return !names.starts_with('-'); }
  bool is_repeatable() const {
    return std::holds_alternative<std::vector<std::string>*>(target) ||
           std::holds_alternative<std::vector<std::filesystem::path>*>(target);
  }
};

struct Usage {
  std::string_view name;  // empty for a program's only command
  std::string_view summary;
  std::vector<Option> options;
};

class Command {
 public:
  virtual ~Command() = default;

  // The options point into the command, and are filled before `run`.
  virtual Usage usage() = 0;

  // An exception is printed, and ends the program with Exit::bad_input.
  virtual Exit run() = 0;
};

using Commands = std::vector<std::unique_ptr<Command>>;

template <class... Each>
void add_commands(Commands& commands) {
  (commands.push_back(std::make_unique<Each>()), ...);
}

struct Program {
  std::string_view name;
  std::string_view summary;
  Commands commands;
};

int run_program(const Program& program, int argc, const char* const* argv);

}  // namespace framelock::cli
