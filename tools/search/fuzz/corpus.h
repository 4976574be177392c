#pragma once

// Random play from the start seldom gets far, so runs also start where earlier runs have been.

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

// Holds the inputs of one run, which branch off another run's.
struct InputChain {
  std::shared_ptr<const InputChain> parent;  // null at the start
  std::uint32_t branch_frame = 0;
  Inputs inputs;

  // Returns the inputs from the start of the game.
  Inputs up_to(std::uint32_t frame) const;
};

struct CorpusEntry {
  std::int64_t tile = 0;
  machines::Bookmark mark;
  std::shared_ptr<const InputChain> chain = {};

  std::size_t bytes() const { return sizeof(CorpusEntry) + mark.snapshot.size(); }
};

// Keeps the earliest state in which player 1 stood on each tile. When the memory is full, the
// oldest entries are dropped.
class Corpus {
 public:
  Corpus(const machines::Playhead& start, std::size_t memory_bytes);

  // Picks one of the newest entries half of the time.
  const CorpusEntry& pick(Random& random) const;

  // Returns the player's tile if the corpus would accept an entry for it now.
  std::optional<std::int64_t> new_tile_at(const machines::Playhead& playhead) const;
  void offer(CorpusEntry entry);

 private:
  bool is_earliest(std::int64_t tile, std::uint32_t frame) const;

  std::size_t memory_bytes_;
  std::size_t bytes_of_states_ = 0;
  std::size_t permanent_bytes_ = 0;               // tiles and chains, which later entries may need
  std::shared_ptr<const InputChain> last_chain_;  // one run's entries come in a row, and share it
  std::deque<CorpusEntry> entries_;
  std::size_t oldest_ = 1;  // entries between the first and this were dropped
  std::unordered_map<std::int64_t, std::size_t> by_tile_;
};

}  // namespace framelock::search
