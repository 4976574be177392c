#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "tools/machines/game.h"

namespace framelock::observe {

// The innermost line of the game's own sources in a call stack. Its text is not safe to print.
struct Blame {
  // The lines round it, for a report.
  struct Excerpt {
    int first_line = 0;
    std::vector<std::string> lines = {};
    std::string why_missing = {};
  };

  // `stack` has an instruction, and then the calls that led to it.
  static Blame of(const machines::GamePointer& game, std::span<const std::uint32_t> stack);

  // Returns text such as "source/player.c:212 in jump", or says as much as is known.
  std::string text() const;

  std::uint32_t address = 0;  // of the instruction
  std::string file = {};      // from the working folder; empty if no line is known
  int line = 0;
  std::string function = {};
  std::string callee = {};  // the library's function that this line calls, such as memcpy
  Excerpt excerpt = {};
};

}  // namespace framelock::observe
