#pragma once

// The recording of a game on the server. match.proto has the layout.

#include <array>
#include <cstddef>
#include <cstdint>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "sim/world.h"

namespace framelock::protocol {

inline constexpr std::uint32_t match_version = 1;

// A little over four and a half hours.
inline constexpr std::uint32_t max_match_frames = 1'000'000;

// Turns a game into bytes to append to a file, which is a sound match wherever it is cut after
// its header.
class MatchWriter {
 public:
  MatchWriter(std::string_view pack, std::size_t player_count,
              std::uint32_t state_version = sim::state_version);

  // Takes each frame in order, with the hash of the state after it.
  void add(const sim::Pads& pads, std::uint32_t hash);
  void add_drop(std::size_t seat, std::uint32_t frame);
  void add_end();

  // The bytes since the last call.
  std::string take();

 private:
  void close_frames();

  std::size_t player_count_;
  std::string bytes_;
  std::uint32_t written_frames_ = 0;
  std::vector<std::uint32_t> pads_;
  std::vector<std::uint32_t> hashes_;
};

struct Match {
  struct Frame {
    sim::Pads pads{};
    std::uint32_t hash = 0;
  };

  std::string pack;  // not yet validated
  int player_count = 0;
  std::uint32_t state_version = 0;  // of the hashes
  std::vector<Frame> frames;
  std::array<std::uint32_t, sim::max_players> drop_frames{};  // 0 for a seat that never dropped
  bool ended = false;  // false while it is being played, or if the server was killed
};

struct MatchError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

// Leaves out a last record that is cut short. Throws MatchError for any other damage.
Match read_match(std::string_view bytes);

}  // namespace framelock::protocol
