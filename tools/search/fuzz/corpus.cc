#include "tools/search/fuzz/corpus.h"

#include <algorithm>
#include <utility>

#include "sim/level.h"

namespace framelock::search {
namespace {

// Ten minutes. It bounds the inputs that must be shrunk, and the length of a chain of trails.
constexpr std::uint32_t latest_entry_frame = 36'000;

}  // namespace

Inputs Trail::up_to(std::uint32_t frame) const {
  Inputs all = parent ? parent->up_to(branch_frame) : Inputs{};
  all.insert(all.end(), inputs.begin(), inputs.end());
  return first_frames(all, frame);
}

Corpus::Corpus(const machines::Playhead& start, std::size_t memory_bytes)
    : memory_bytes_(memory_bytes), corpus_{{0, start.bookmark()}} {}

const CorpusEntry& Corpus::pick(Random& random) const {
  constexpr std::size_t newest = 16;
  const std::size_t count = corpus_.size() - oldest_ + 1;
  const std::size_t among = random.roll(2) == 0 ? std::min(newest, count) : count;
  const std::size_t index = corpus_.size() - 1 - random.roll(among);
  return corpus_[index < oldest_ ? 0 : index];
}

std::optional<std::int64_t> Corpus::site_at(const machines::Playhead& playhead) const {
  const machines::Pose pose = playhead.pose();
  if ((playhead.columns().on_ground && !pose.on_ground) || pose.status != sim::Status::playing)
    return {};
  const std::int32_t side = sim::tile_size * playhead.traits().pose_scale;
  const std::int64_t tile = std::int64_t{pose.y / side} * INT32_MAX + pose.x / side;
  return is_earliest(tile, playhead.frame()) ? std::optional(tile) : std::nullopt;
}

bool Corpus::is_earliest(std::int64_t tile, std::uint32_t frame) const {
  if (bytes_for_ever_ > memory_bytes_ / 2) return false;
  const auto known = by_tile_.find(tile);
  return frame < (known == by_tile_.end() ? latest_entry_frame : corpus_[known->second].mark.frame);
}

void Corpus::offer(CorpusEntry entry) {
  if (!is_earliest(entry.tile, entry.mark.frame)) return;
  const auto [known, is_new] = by_tile_.emplace(entry.tile, corpus_.size());
  if (is_new) {
    constexpr std::size_t bytes_per_map_entry = 64;
    bytes_for_ever_ += sizeof entry + bytes_per_map_entry;
    corpus_.emplace_back();
  }
  if (std::exchange(last_trail_, entry.trail) != entry.trail)
    bytes_for_ever_ += sizeof(Trail) + entry.trail->inputs.capacity() * sizeof(formats::Hold);
  bytes_of_states_ += entry.mark.snapshot.size();
  bytes_of_states_ -= std::exchange(corpus_[known->second], std::move(entry)).mark.snapshot.size();
  // A dropped entry has frame 0, so its tile is not taken again.
  while (bytes_of_states_ + bytes_for_ever_ > memory_bytes_ && oldest_ + 1 < corpus_.size())
    bytes_of_states_ -= std::exchange(corpus_[oldest_++], {}).mark.snapshot.size();
}

}  // namespace framelock::search
