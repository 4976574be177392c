#pragma once

// Random play from the start seldom gets far, so runs also set out from places that earlier runs
// reached.

#include <cstddef>
#include <cstdint>
#include <deque>
#include <memory>
#include <optional>
#include <unordered_map>

#include "tools/machines/playhead.h"
#include "tools/search/inputs.h"
#include "tools/search/random.h"

namespace framelock::search {

// The inputs of one run, which branch off another run's.
struct Trail {
  std::shared_ptr<const Trail> parent;  // null at the start
  std::uint32_t branch_frame = 0;
  Inputs inputs;

  // From the start of the game.
  Inputs up_to(std::uint32_t frame) const;
};

struct CorpusEntry {
  std::int64_t tile = 0;
  machines::Bookmark mark;
  std::shared_ptr<const Trail> trail = {};

  std::size_t bytes() const { return sizeof(CorpusEntry) + mark.snapshot.size(); }
};

// For each tile on which player 1 has stood, the earliest state in which it did. When the
// memory is full, the oldest make room.
class Corpus {
 public:
  Corpus(const machines::Playhead& start, std::size_t memory_bytes);

  // Half of the time, one of the newest.
  const CorpusEntry& pick(Random& random) const;

  // The tile that a entry here would be for, if it would be taken.
  std::optional<std::int64_t> site_at(const machines::Playhead& playhead) const;
  void offer(CorpusEntry entry);

 private:
  bool is_earliest(std::int64_t tile, std::uint32_t frame) const;

  std::size_t memory_bytes_;
  std::size_t bytes_of_states_ = 0;
  std::size_t bytes_for_ever_ = 0;  // of tiles and trails, which later corpus may still need
  std::shared_ptr<const Trail> last_trail_;  // one run's corpus come in a row, and share it
  std::deque<CorpusEntry> corpus_;
  std::size_t oldest_ = 1;  // those between the start and this one were dropped
  std::unordered_map<std::int64_t, std::size_t> by_tile_;
};

}  // namespace framelock::search
