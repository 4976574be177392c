#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "tools/gba/symbols/source_line.h"

namespace framelock::symbols {

class DebugFile;

// The lines, branches and functions that have code. Inlined copies and a template's instances are
// one line and one function. Code in an overlay is left out, since its address is not its own.
struct LineTable {
  static constexpr std::size_t none = SIZE_MAX;

  struct Line {
    std::size_t file = 0;
    int number = 0;
    int column = 0;  // of its first statement, or 0 if that is not stated
    std::size_t function = none;
  };

  struct Function {
    std::string name;
    std::size_t file = 0;
    int line = 0;
  };

  // An instruction that jumps on a condition.
  struct Branch {
    std::uint32_t address = 0;
    std::size_t line = 0;
  };

  // The instruction with which one of a line's statements begins.
  struct Start {
    std::uint32_t address = 0;
    std::size_t line = 0;
    bool enters_function = false;  // running it shows that the line's function ran

    auto operator<=>(const Start&) const = default;
  };

  SourceLine place_of(std::size_t line) const;
  // Returns the last line of that file with at most that number, or `none`.
  std::size_t line_up_to(std::string_view file, int number) const;
  std::span<const Start> starts_at(std::uint32_t address) const;
  // Returns an index into `branches`, or `none`.
  std::size_t branch_at(std::uint32_t address) const;

  std::vector<std::string> files;   // sorted, as the build named them
  std::vector<Line> lines;          // by file and number
  std::vector<Function> functions;  // by file and line
  std::vector<Branch> branches;     // by address
  std::vector<Start> starts;        // by address
};

// The caller holds the file's mutex.
LineTable read_line_table(const DebugFile& file, bool with_libraries);

}  // namespace framelock::symbols
