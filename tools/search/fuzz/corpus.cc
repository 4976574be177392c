#include "tools/search/fuzz/corpus.h"

#include <algorithm>
#include <utility>

#include "sim/level.h"

namespace framelock::search {
namespace {

// This is ten minutes. It bounds the inputs that must be shrunk, and the length of an InputChain.
constexpr std::uint32_t latest_entry_frame = 36'000;

}  // namespace

Inputs InputChain::up_to(std::uint32_t frame) const {
  Inputs all = parent ? parent->up_to(branch_frame) : Inputs{};
  all.insert(all.end(), inputs.begin(), inputs.end());
  return first_frames(all, frame);
}

Corpus::Corpus(const machines::Playhead& start, std::size_t memory_bytes)
    : memory_bytes_(memory_bytes), entries_{{0, start.bookmark()}} {}

const CorpusEntry& Corpus::pick(Random& random) const {
  constexpr std::size_t newest = 16;
  const std::size_t count = entries_.size() - oldest_ + 1;
  const std::size_t among = random.roll(2) == 0 ? std::min(newest, count) : count;
  const std::size_t index = entries_.size() - 1 - random.roll(among);
  return entries_[index < oldest_ ? 0 : index];
}

std::optional<std::int64_t> Corpus::new_tile_at(const machines::Playhead& playhead) const {
  const machines::Pose pose = playhead.pose();
  if ((playhead.columns().on_ground && !pose.on_ground) || pose.status != sim::Status::playing)
    return {};
  const std::int32_t side = sim::tile_size * playhead.traits().pose_scale;
  const std::int64_t tile = std::int64_t{pose.y / side} * INT32_MAX + pose.x / side;
  return is_earliest(tile, playhead.frame()) ? std::optional(tile) : std::nullopt;
}

bool Corpus::is_earliest(std::int64_t tile, std::uint32_t frame) const {
  if (permanent_bytes_ > memory_bytes_ / 2) return false;
  const auto known = by_tile_.find(tile);
  return frame <
         (known == by_tile_.end() ? latest_entry_frame : entries_[known->second].mark.frame);
}

void Corpus::offer(CorpusEntry entry) {
  if (!is_earliest(entry.tile, entry.mark.frame)) return;
  const auto [known, is_new] = by_tile_.emplace(entry.tile, entries_.size());
  if (is_new) {
    constexpr std::size_t bytes_per_map_entry = 64;
    permanent_bytes_ += sizeof entry + bytes_per_map_entry;
    entries_.emplace_back();
  }
  if (std::exchange(last_chain_, entry.chain) != entry.chain)
    permanent_bytes_ += sizeof(InputChain) + entry.chain->inputs.capacity() * sizeof(formats::Hold);
  bytes_of_states_ += entry.mark.snapshot.size();
  bytes_of_states_ -= std::exchange(entries_[known->second], std::move(entry)).mark.snapshot.size();
  // A dropped entry has frame 0, so its tile is not taken again.
  while (bytes_of_states_ + permanent_bytes_ > memory_bytes_ && oldest_ + 1 < entries_.size())
    bytes_of_states_ -= std::exchange(entries_[oldest_++], {}).mark.snapshot.size();
}

}  // namespace framelock::search
