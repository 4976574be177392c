#include "tools/cartridge/crosscheck/rom_check.h"

#include <fmt/core.h>

#include <algorithm>

#include "sim/engine/state_fields.h"
#include "tools/cartridge/replay_rom.h"

namespace framelock::crosscheck {
namespace {

auto seats_for(const cartridge::RomReplay& replay, RomCheck::Route route) {
  if (route == RomCheck::Route::cartridge)
    return cartridge::seats_for(cartridge::replay_rom(replay), 1);
  return cartridge::seats_for(cartridge::keypad_rom(replay), replay.player_count);
}

std::string describe(const sim::Mismatch& difference, std::size_t frame,
                     const cartridge::RomReplay& replay, std::string_view rom) {
  const std::string player =
      difference.player == 0 ? "" : fmt::format(", player {}", difference.player);
  return fmt::format("frame {} of {}{}: {} is {} on the host and {} in {}", frame,
                     replay.pads.size(), player, difference.field, difference.first,
                     difference.second, rom);
}

}  // namespace

RomCheck::RomCheck(const cartridge::RomReplay& replay, Route route)
    : replay_(replay), route_(route), consoles_(seats_for(replay, route)) {
  while (followers_.size() < consoles_.size())
    followers_.push_back({cartridge::WorldFeed(), replay.on_host()});
}

bool RomCheck::is_over() const {
  return failure_ || std::ranges::all_of(followers_, [this](const Follower& follower) {
           return follower.worlds_compared > replay_.pads.size();
         });
}

bool RomCheck::step() {
  if (is_over()) return false;
  consoles_.run_frame([this](std::size_t seat) -> emulator::Buttons {
    if (route_ == Route::cartridge) return 0;
    const bool is_in_lobby = probe(seat).games_started == 0;
    return (is_in_lobby ? cartridge::start_when_ready(consoles_)
                        : replay_.next_pad(probe(seat), seat))
        .bits;
  });
  for (std::size_t seat = 0; seat < consoles_.size(); ++seat) follow(seat);
  return !is_over();
}

std::optional<std::string> RomCheck::finish() {
  while (step()) continue;
  return failure_;
}

void RomCheck::follow(std::size_t seat) {
  Follower& follower = followers_[seat];
  const auto rom = [&] {
    return consoles_.size() == 1 ? "the ROM" : fmt::format("the ROM of console {}", seat + 1);
  };
  while (!failure_ && follower.worlds_compared <= replay_.pads.size()) {
    const std::size_t frame = follower.worlds_compared;
    const auto in_rom = follower.feed.next(probe(seat));
    if (!in_rom) {
      if (++follower.idle_frames <= cartridge::max_idle_frames) return;
      failure_ =
          fmt::format("frame {} of {}: {} never played it", frame, replay_.pads.size(), rom());
      return;
    }
    ++follower.worlds_compared;
    follower.idle_frames = 0;
    if (frame > 0) follower.on_host.play({1, replay_.pads[frame - 1]});
    if (const sim::AnyWorld on_host = cartridge::world_of(follower.on_host); on_host != *in_rom) {
      const auto difference = first_mismatch(sim::Engine(replay_.game.rules()), on_host, *in_rom);
      failure_ = describe(difference.value(), frame, replay_, rom());
    }
  }
}

}  // namespace framelock::crosscheck
