#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <vector>

#include "tools/formats/replay.h"

namespace framelock::machines {

// A moment of a game, which a playhead can go back to.
struct Bookmark {
  std::uint32_t frame = 0;
  sim::Pads pads{};
  std::vector<std::uint8_t> snapshot;
};

struct Setup;
using SetupPointer = std::shared_ptr<const Setup>;

// What is played before frame 1, and not traced.
struct Setup {
  // Returns the set-ups that lead to this one, and then this one.
  std::vector<const Setup*> chain() const;

  // Returns a digest of all that the chain plays.
  std::uint32_t digest() const;

  std::filesystem::path path;
  std::vector<formats::Step> steps;
  SetupPointer before = {};  // null if it starts at power-on
};

// Keeps where each set-up of a game ends, so that it is played once. Any thread may use it.
class SetupEnds {
 public:
  struct End {
    std::mutex mutex;  // held while the set-up is played
    std::optional<Bookmark> mark;
  };

  End& of(const Setup& setup);

 private:
  std::mutex mutex_;
  std::map<std::filesystem::path, End> ends_;
};

}  // namespace framelock::machines
