#include "tools/cli/command.h"

#include <execinfo.h>
#include <fmt/core.h>

#include <CLI/CLI.hpp>
#include <cstdio>
#include <new>
#include <type_traits>

#include "tools/base/error.h"
#include "tools/base/text.h"
#include "tools/cli/manual.h"
#include "tools/gba/emulator/version.h"

namespace framelock::cli {
namespace {

template <class Value>
void store(const Option& option, const std::string& text, Value& target) {
  if constexpr (std::is_arithmetic_v<Value>) {
    constexpr bool whole = std::is_integral_v<Value>;
    const auto value = [&] {
      if constexpr (whole) return parse_integer(text);
      if constexpr (!whole) return parse_number(text);
    }();
    if (!value || *value < option.min ||
        *value > option.max) {  // NOLINT(bugprone-narrowing-conversions)
      throw InputError(fmt::format("{} must be a {}number from {} to {}, not {}", option.names,
                                   whole ? "whole " : "", option.min, option.max, quote(text)));
    }
    target = static_cast<Value>(*value);
  } else {
    if (text.empty()) throw InputError(fmt::format("{} cannot be empty", option.names));
    target = text;
  }
}

template <class Value>
void store(const Option& option, const std::string& text, std::vector<Value>& target) {
  store(option, text, target.emplace_back());
}

// Returns "" for a switch, a list, or a value that only means that the option was not given.
template <class Value>
std::string default_of(const Option& option, const Value& value) {
  if constexpr (std::is_arithmetic_v<Value> && !std::is_same_v<Value, bool>) {
    return static_cast<std::int64_t>(value) >= option.min ? fmt::format("{}", value) : "";
  } else if constexpr (std::is_convertible_v<Value, std::string>) {
    return value;
  } else {
    return "";
  }
}

// CLI11 indents each line of a description by 30 columns, but does not break long ones.
std::string wrapped(std::string_view text) {
  constexpr std::size_t width = 80 - 30;
  std::string lines(text);
  for (std::size_t start = 0; lines.size() - start > width;) {
    const std::size_t gap = lines.rfind(' ', start + width);
    if (gap == std::string::npos || gap < start) break;
    lines[gap] = '\n';
    start = gap + 1;
  }
  return lines;
}

void declare(CLI::App& app, const Option& option) {
  const std::string names(option.names);
  const std::string help = wrapped(option.description());
  if (const auto* flag = std::get_if<bool*>(&option.target)) {
    app.add_flag(names, **flag, help);
    return;
  }
  const auto store_all = [option](const CLI::results_t& texts) {
    for (const std::string& text : texts) {
      std::visit([&](auto* target) { store(option, text, *target); }, option.target);
    }
    return true;
  };
  CLI::Option* declared = app.add_option(names, store_all, help);
  declared->type_name(std::string(option.value))->required(option.required);
  if (option.is_repeatable()) {
    // A repeated option takes one value each time, and leaves the rest to the positional arguments.
    declared->take_all();
    if (option.is_positional()) declared->expected(1, -1)->allow_extra_args();
  }
}

void declare_printer(CLI::App& app, const char* flag, const char* help,
                     std::function<std::string()> text) {
  app.add_flag_callback(
      flag,
      [text = std::move(text)] {
        fmt::print("{}", text());
        throw CLI::Success();
      },
      help);
}

Exit parse_and_run(const Program& program, int argc, const char* const* argv) {
  CLI::App app{std::string(program.summary), std::string(program.name)};
  app.set_version_flag(
      "--version", fmt::format("{} {}\n{}", program.name, version, emulator::emulator_version()));
  declare_printer(app, "--print-manual", "Print the man page", [&] { return man_page(program); });
  declare_printer(app, "--print-completion", "Print the completion script for bash",
                  [&] { return bash_completion(program); });
  app.require_subcommand(0, 1);

  std::vector<std::string_view> names;
  std::vector<CLI::App*> parsers;
  for (const auto& command : program.commands) {
    const Usage usage = command->usage();
    names.push_back(usage.name);
    parsers.push_back(usage.name.empty()
                          ? &app
                          : app.add_subcommand(std::string(usage.name), wrapped(usage.summary)));
    for (const Option& option : usage.options) declare(*parsers.back(), option);
  }
  if (argc > 1 && argv[1][0] != '-' && parsers[0] != &app &&
      std::ranges::count(names, argv[1]) == 0) {
    throw InputError(
        fmt::format("unknown command {}; {}", quote(argv[1]), suggest(argv[1], names)));
  }

  try {
    app.parse(argc, argv);
  } catch (const CLI::Success& done) {
    return static_cast<Exit>(app.exit(done));
  } catch (const CLI::ParseError& error) {
    throw InputError(fmt::format("{}; see --help", error.what()));
  }
  for (std::size_t i = 0; i < parsers.size(); ++i) {
    if (parsers[i]->parsed()) return program.commands[i]->run();
  }
  fmt::print(stderr, "{}", app.help());
  return Exit::bad_input;
}

// glibc loads the unwinder when an exception first passes through std::call_once, and aborts if
// memory has run out by then. A backtrace loads it early.
void load_unwinder() {
  void* frame = nullptr;
  backtrace(&frame, 1);
}

}  // namespace

std::string Option::description() const {
  const std::string usual =
      std::visit([&](auto* each) { return default_of(*this, *each); }, target);
  return usual.empty() ? std::string(help) : fmt::format("{}; by default, {}", help, usual);
}

int run_program(const Program& program, int argc, const char* const* argv) {
  load_unwinder();
  try {
    const Exit exit = parse_and_run(program, argc, argv);
    if (std::fflush(stdout) != 0 || std::ferror(stdout) != 0)
      throw InputError("standard output cannot be written");
    return static_cast<int>(exit);
  } catch (const std::bad_alloc&) {
    std::fflush(stdout);
    // Nothing here may allocate.
    std::fwrite(program.name.data(), 1, program.name.size(), stderr);
    std::fputs(": out of memory; allow it more, or run fewer --jobs at once\n", stderr);
    return static_cast<int>(Exit::bad_input);
  } catch (const std::exception& error) {
    std::fflush(stdout);
    const auto* input = dynamic_cast<const InputError*>(&error);
    const bool names_a_file = input != nullptr && !input->file().empty();
    const std::string prefix = names_a_file ? "" : fmt::format("{}: ", program.name);
    // Standard error may be what failed, and fmt::print would throw again.
    std::fputs((prefix + printable(error.what()) + '\n').c_str(), stderr);
    return static_cast<int>(Exit::bad_input);
  }
}

}  // namespace framelock::cli
