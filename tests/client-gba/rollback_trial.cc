#include "tests/client-gba/rollback_trial.h"

#include <stdexcept>

#include "net/link/adapter.h"
#include "net/link/lobby.h"
#include "tools/cartridge/cartridge_machine.h"

namespace framelock::testing {

RollbackCost cost_of_rollback(const cartridge::RomReplay& script, std::uint32_t burst,
                              const art::Art& art) {
  const auto player_count = static_cast<std::size_t>(script.player_count);
  link::Table table{
      .terms = {player_count}, .digest = link::game_digest(script.game.rules()), .started = true};
  link::Adapter adapter(table);
  cartridge::CartridgeMachine machine(
      cartridge::game_rom({&script.game, 1}, gba::Boot::link_scripted, 0, art),
      {.script = [&](std::size_t seat, std::uint32_t) {
        return script.next_pad(machine.probe(), seat);
      }});
  machine.plug_in(0, player_count, [&](link::Word sent) { return adapter.exchange(sent); });
  machine.stop_drawing();
  const gba::Probe& probe = machine.probe();
  machines::InputTrack unused_track;

  RollbackCost cost;
  for (std::size_t frame = 0; probe.pads_taken < script.pads.size(); ++frame) {
    if (frame > 2 * script.pads.size() + 600) throw std::runtime_error("the ROM does not play");
    // What the adapter says in this frame, the ROM hears in the next.
    const bool is_due = table.seats[1].pads.count() + link::max_rollback <= probe.pads_taken + 1;
    for (std::size_t seat = 1; is_due && seat < player_count; ++seat) {
      link::PadLog& pads = table.seats[seat].pads;
      table.seats[seat].lead = link::max_lead;  // so that the ROM never rests
      for (std::uint32_t i = 0; i < burst; ++i) pads.push(script.pads[pads.count()][seat]);
    }
    adapter.speak();
    machine.run_frame(unused_track, {});
    if (probe.rollback_depth == link::max_rollback) ++cost.deepest_rollbacks;
  }
  cost.worst_frame_cycles = probe.worst_frame_cycles;
  cost.dropped_frames = probe.dropped_frames;
  return cost;
}

cartridge::RomReplay mashed(cartridge::RomReplay script) {
  for (std::size_t frame = 0; frame < script.pads.size(); frame += 2) {
    for (sim::Pad& pad : script.pads[frame]) pad.bits ^= sim::Pad{}.with(sim::Button::b).bits;
  }
  return script;
}

}  // namespace framelock::testing
