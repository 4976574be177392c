#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "tools/gba/emulator/target.h"

namespace framelock::emulator {

// Where in a game's loop one tick ends and the next begins.
struct SyncRule {
  enum class Kind : std::uint8_t {
    none,
    keys,       // just before each read of KEYINPUT
    keys_once,  // the first such in a video frame
    frame,      // at power-on, and as each vertical blank starts
    call,       // on a call of a function
  };

  struct Function {
    std::uint32_t entry = 0;
    std::uint32_t size = 0;  // in bytes, or 0 if that is not known
  };

  Kind kind = Kind::none;
  std::vector<Function> functions = {};  // that one and its clones
  // If the function lies in an overlay, its calls count only while that is loaded.
  std::optional<Overlay> overlay = {};
};

struct Crash {
  enum class Kind : std::uint32_t { wild_jump, bad_instruction, breakpoint, fatal_print };

  Kind kind = Kind::wild_jump;
  std::uint32_t address = 0;         // jumped to, or of the instruction
  std::uint32_t last_jump = 0;       // where the straight run of code before it began
  std::uint32_t return_address = 0;  // lr
  std::array<char, 260> message{};   // of a fatal print, and then zeros
};

}  // namespace framelock::emulator
