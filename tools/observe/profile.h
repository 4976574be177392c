#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "tools/formats/stretch.h"
#include "tools/gba/symbols/source_line.h"
#include "tools/machines/loader/loader.h"

namespace framelock::observe {

// These stand in a stack in place of a function.
inline constexpr std::string_view halted_name = "(halted)";
inline constexpr std::string_view dma_name = "(DMA)";
inline constexpr std::string_view interrupt_name = "(interrupt)";

// Where the cycles of some frames went. A function of the game's own counts where it is inlined. A
// library's inlined code counts as its caller's.
struct Profile {
  using Stack = std::vector<std::string>;  // of functions, the outermost first

  struct Frame {
    std::uint32_t number = 0;
    std::uint32_t cycles = 0;
    std::uint32_t busy_cycles = 0;  // as the `cpu` column counts them
    std::uint32_t cpu = 0;          // that column, in tenths of a percent
  };

  struct WorstFrame {
    Frame frame;
    // These are by function, the most first. Inlined code counts as its caller's.
    std::vector<std::pair<std::string, std::uint32_t>> cycles;
  };

  static constexpr std::size_t worst_frames_kept = 5;

  // Each has the cycles of its last function's own code. They sum to those of all the frames.
  std::map<Stack, std::uint64_t> stacks;
  std::map<std::string, symbols::SourceLine> declarations;  // of the functions that have DWARF
  std::vector<Frame> frames;
  std::vector<WorstFrame> worst_frames;  // by `cpu`, the worst first
  std::optional<machines::Fault> fault;  // after the last of `frames`
};

// Profiles a stretch of a replay's frames. Throws InputError.
Profile profile_replay(const machines::Playable& playable, std::size_t seat = 0,
                       formats::Stretch stretch = {});

}  // namespace framelock::observe
