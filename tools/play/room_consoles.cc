#include "tools/play/room_consoles.h"

namespace framelock::play {
namespace {

constexpr int averaged_frames = 32;

rollback::Hashes hashes_of(const emulator::ConsoleGroup& consoles) {
  rollback::Hashes hashes{};
  for (std::size_t seat = 0; seat < consoles.size() && !consoles.has_crashed(); ++seat) {
    hashes[seat] = consoles[seat].checksum();
  }
  return hashes;
}

}  // namespace

Time time_first_frames(machines::LiveMachine& machine, const Environment& environment) {
  emulator::ConsoleGroup& consoles = machine.consoles();
  machines::Bytes start;
  consoles.save(start);
  machine.stop_drawing();
  machines::InputTrack track(consoles.size());
  const Time began = environment.cpu_time();
  for (int frame = 0; frame < averaged_frames; ++frame) {
    machine.run_frame(track, {});
    hashes_of(consoles);
  }
  const Time cost = (environment.cpu_time() - began) / averaged_frames;
  emulator::ByteView snapshot = start;
  consoles.load(snapshot);
  return cost;
}

rollback::Hashes RoomConsoles::run_frame(std::uint32_t frame, const sim::Pads& pads,
                                         bool is_shown) {
  const Time began = environment_.cpu_time();
  timeline_.run_frame(pads, is_shown);
  machines::LiveMachine& machine = timeline_.machine();
  // A frame that is played again replaces those that rested on a wrong guess.
  while (ends_.back().frame >= frame) ends_.pop_back();
  FrameEnd end{frame, machine.all_ticks()};
  if (machine.consoles().has_crashed()) {
    end.crash = machine.fault()->what();
    // A game that has crashed may have written anything there.
    end.save = ends_.back().save;
  } else if (saved_seat_) {
    end.save = read_save();
  }
  ends_.push_back(std::move(end));
  const rollback::Hashes hashes = hashes_of(machine.consoles());
  frame_cost_ += (environment_.cpu_time() - began + save_cost_ - frame_cost_) / averaged_frames;
  return hashes;
}

RoomConsoles::SaveRam RoomConsoles::read_save() const {
  const emulator::Bytes chip = timeline_.machine().consoles()[saved_seat_.value()].save_ram();
  const std::string_view bytes(reinterpret_cast<const char*>(chip.data()), chip.size());
  const SaveRam& last = ends_.back().save;
  return last && *last == bytes ? last : std::make_shared<const std::string>(bytes);
}

void RoomConsoles::save(std::size_t slot) {
  const Time began = environment_.cpu_time();
  timeline_.save(slots_[slot]);
  save_cost_ += (environment_.cpu_time() - began - save_cost_) / averaged_frames;
}

void RoomConsoles::confirm(std::uint32_t frame) {
  while (ends_.size() > 1 && ends_[1].frame <= frame) ends_.pop_front();
}

}  // namespace framelock::play
