#include "tools/play/recorder.h"

#include "tools/verify/import/wins.h"

namespace framelock::play {

void Recorder::observe(const gba::Probe& probe, const cartridge::GameList& game_list) {
  while (const auto world = feed_.next(probe)) {
    if (world->frame() > 0 && probe.is_recorded == 0) continue;
    take(probe.pads[world->frame() % probe.pads.size()], *world, game_list, probe.pack_index);
  }
}

void Recorder::take(const sim::Pads& pads, const sim::AnyWorld& world,
                    const cartridge::GameList& game_list, std::size_t pack_index) {
  if (world.frame() > 0) return add(pads, world);
  if (file_ != nullptr) file_->end_take(take_so_far());
  if (current_counts_) earlier_ = std::move(current_);
  current_counts_ = false;
  const cartridge::GameList::Origin& origin = game_list.origins[pack_index];
  current_ = formats::ReplayDraft{
      .scenario = {game_list.games[pack_index], static_cast<int>(world.player_count()),
                   origin.level, origin.tuning},
      .comment = "Recorded by framelock-gba."};
}

std::optional<Take> Recorder::take_so_far() const {
  return current_counts_ ? std::optional(Take{current_.value()}) : std::nullopt;
}

void Recorder::add(const sim::Pads& pads, const sim::AnyWorld& world) {
  if (world.frame() > formats::max_replay_frames) return;
  current_->add(pads);
  current_->closing_expects = importer::expects_of_wins(
      world.player_count(), [&](std::size_t seat) { return world.player(seat).status; });
  const bool keeps_a_win = earlier_ && !earlier_->closing_expects.empty();
  current_counts_ =
      current_counts_ || !keeps_a_win || pads != sim::Pads{} || !current_->closing_expects.empty();
}

}  // namespace framelock::play
