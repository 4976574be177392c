#include "tools/cartridge/cartridge_machine.h"

#include "net/link/words.h"

namespace framelock::cartridge {

CartridgeMachine::CartridgeMachine(emulator::ByteView rom, Options options)
    : options_(std::move(options)),
      consoles_(seats_for(rom, options_.consoles, /*draws=*/true), options_.has_cable) {}

void CartridgeMachine::plug_in(std::size_t seat, std::size_t player_count,
                               emulator::VirtualCable::Exchange exchange) {
  cables_.emplace_back(consoles_[cables_.size()], seat, player_count, link::transfers_per_frame,
                       std::move(exchange));
}

void CartridgeMachine::run_frame(machines::InputTrack& track, const sim::Pads& held) {
  const std::uint32_t before = ticks(0);
  consoles_.run_frame([&](std::size_t seat) { return pad_for(seat, track, held[seat]).bits; });
  // The frame is an earlier one after a snapshot has been loaded.
  const std::uint32_t frame = consoles_[0].video_frame();
  if (ticks(0) != before || frame < frame_of_last_tick_) frame_of_last_tick_ = frame;

  if (!options_.on_world) return;
  while (const auto world = feed_.next(probe())) {
    options_.on_world(*world, probe().pads[world->frame() % probe().pads.size()], probe());
  }
}

sim::Pad CartridgeMachine::pad_for(std::size_t seat, machines::InputTrack& track,
                                   sim::Pad held) const {
  if (probe_of(consoles_[seat]).games_started == 0) {
    return options_.skips_lobby ? start_when_ready(consoles_) : held;
  }
  if (options_.plays_track) return track.take(seat, ticks(seat), held);
  return options_.script ? options_.script(seat, ticks(seat) + 1).value_or(held) : held;
}

std::optional<machines::Fault> CartridgeMachine::fault() {
  const bool is_idle = consoles_[0].video_frame() > frame_of_last_tick_ + max_idle_frames;
  if (!consoles_.has_crashed() && !(options_.plays_track && is_idle)) return std::nullopt;
  return machines::Fault("the ROM has stopped playing");
}

}  // namespace framelock::cartridge
