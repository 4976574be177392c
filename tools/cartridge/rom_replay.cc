#include "tools/cartridge/rom_replay.h"

#include "tools/base/error.h"

namespace framelock::cartridge {

RomReplay RomReplay::of(const machines::Playable& playable) {
  const formats::Replay& replay = playable.replay;
  if (!replay.scenario.pack) {
    throw InputError(replay.path, replay.game_line,
                     "framelock's own ROM plays only the built-in physics");
  }
  RomReplay in_rom{*replay.scenario.pack, replay.scenario.player_count};
  in_rom.pads.reserve(replay.inputs.frames());
  machines::Playhead playhead(playable.game);
  playhead.check_lines(replay.for_each_step, replay.path);
  replay.for_each_step([&](const formats::Step& step) {
    playhead.perform(step, replay.path,
                     [&](const formats::Hold& hold) { in_rom.pads.push_back(hold.pads); });
    if (std::holds_alternative<formats::Set>(step)) in_rom.start = world_of(playhead);
  });
  return in_rom;
}

machines::Playhead RomReplay::on_host() const {
  machines::Playhead playhead(machines::Loader().open({game, player_count}));
  if (start) playhead.machine().load(start->bytes());
  return playhead;
}

sim::AnyWorld world_of(machines::Playhead& playhead) {
  const machines::Bytes state = playhead.machine().as<machines::StateStruct>()->state_bytes();
  return sim::AnyWorld::from_bytes(state).value();
}

}  // namespace framelock::cartridge
