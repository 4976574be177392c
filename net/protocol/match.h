#pragma once

// A match is the server's recording of a game. match.proto has the layout.

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "net/protocol/rom.h"
#include "sim/world.h"

namespace framelock::protocol {

// A match states the oldest version that can hold it.
inline constexpr std::uint32_t pack_match_version = 1;
inline constexpr std::uint32_t rom_match_version = 2;

// This is a little over four and a half hours.
inline constexpr std::uint32_t max_match_frames = 1'000'000;

// Even the longest match is smaller than this.
inline constexpr std::size_t max_match_bytes = 32 << 20;

// Two players' emulators gave one console different states.
struct Quarrel {
  struct Side {
    std::size_t seat = 0;
    std::uint32_t hash = 0;
  };

  std::uint32_t frame = 0;
  std::size_t console = 0;
  std::array<Side, 2> sides{};  // the match holds the hashes of the first

  std::string text() const;
};

// Turns a game into bytes to append to a file. The file is a valid match even if it is cut short
// anywhere after its header.
class MatchWriter {
 public:
  MatchWriter(std::string_view pack, std::size_t player_count,
              std::uint32_t state_version = sim::state_version);
  MatchWriter(const RomIdentity& rom, std::span<const std::string> saves);

  // Takes each frame in order, with the hashes of the state after it: one for a pack, and one for
  // each console of a ROM.
  void add(const sim::Pads& pads, std::span<const std::uint32_t> hashes);
  void add(const sim::Pads& pads, std::uint32_t hash) { add(pads, {&hash, 1}); }
  void add_drop(std::size_t seat, std::uint32_t frame);
  void add_quarrel(const Quarrel& quarrel);
  void add_end();

  std::uint32_t frames() const { return frames_; }

  // Returns the bytes that were added since the last call.
  std::string take();

 private:
  void close_frames();

  std::size_t player_count_;
  std::uint32_t record_frames_;
  std::string bytes_;
  std::uint32_t frames_ = 0;
  std::uint32_t written_frames_ = 0;
  std::vector<std::uint32_t> pads_;
  std::vector<std::uint32_t> hashes_;
};

struct Match {
  struct Frame {
    sim::Pads pads{};
    std::uint32_t hash = 0;                                        // for a pack
    std::array<std::uint32_t, sim::max_players> console_hashes{};  // for a ROM
  };

  std::string pack;  // not yet validated
  int player_count = 0;
  std::uint32_t state_version = 0;  // of a pack's hashes
  std::optional<RomIdentity> rom;   // in place of the pack
  std::vector<std::string> saves;   // for a ROM, one for each seat; empty for a blank chip
  std::vector<Frame> frames;
  std::array<std::uint32_t, sim::max_players> drop_frames{};  // 0 for a seat that never dropped
  std::optional<Quarrel> quarrel;
  bool ended = false;  // false while it is being played, or if the server was killed
};

struct MatchError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

// Leaves out a last record that is cut short. Throws MatchError for any other damage.
Match read_match(std::string_view bytes);

// Reads a match whose bytes come a few at a time.
class MatchReader {
 public:
  // Throws MatchError.
  void add(std::string_view bytes);

  // Returns nothing until the whole header has come.
  const std::optional<Match>& match() const { return match_; }

 private:
  std::string unread_;
  std::optional<Match> match_;
};

}  // namespace framelock::protocol
