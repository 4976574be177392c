#include "tests/net/fake/scripted_console.h"

#include "sim/hash.h"
#include "sim/tick.h"
#include "tests/support/scene.h"

namespace framelock::testing {

formats::OwnedPack arena(std::string_view tuning) {
  return game_of(
      "....................\n"
      "..................G.\n"
      "......---.......###.\n"
      "....................\n"
      "^..1.2.3.4..#.......\n"
      "##############..####\n",
      tuning);
}

std::string pack_of(const formats::OwnedPack& game) {
  return {game.bytes().begin(), game.bytes().end()};
}

sim::Pad PadScript::pad(std::size_t seat, std::uint32_t frame) const {
  const auto lane = static_cast<std::uint32_t>(seat);
  const auto hash =
      sim::Hash{}.add_word((frame + 3 * lane) / hold_frames).add_word(lane).add_word(seed);
  return {static_cast<std::uint16_t>(hash.value() >> 16 & sim::Pad::all_buttons)};
}

sim::Pads PadScript::pads(std::size_t player_count, std::uint32_t frame,
                          const DropFrames& drops) const {
  sim::Pads all{};
  for (std::size_t seat = 0; seat < player_count; ++seat) {
    if (drops[seat] == 0 || frame < drops[seat]) all[seat] = pad(seat, frame);
  }
  return all;
}

std::vector<sim::AnyWorld> PadScript::play(const sim::Rules& rules, std::size_t player_count,
                                           std::size_t frames, const DropFrames& drops) const {
  std::vector<sim::AnyWorld> worlds;
  const sim::Engine engine(rules);
  sim::AnyWorld world = engine.start(static_cast<int>(player_count));
  for (std::uint32_t frame = 1; frame <= frames; ++frame) {
    engine.tick(world, pads(player_count, frame, drops));
    worlds.push_back(world);
  }
  return worlds;
}

ScriptedConsole::ScriptedConsole(formats::OwnedPack only_pack, const PadScript& its_script)
    : game(std::move(only_pack)), script(its_script) {
  console.select(0, &game.rules());
}

void ScriptedConsole::run_frame() {
  const link::LinkedGame* before = console.game();
  console.update(before != nullptr ? script.pad(before->terms().seat, before->pads_taken() + 1)
                                   : sim::Pad{});
  if (console.game() == nullptr) return;
  const link::Rollback& rollback = console.game()->rollback();
  for (auto frame = static_cast<std::uint32_t>(confirmed.size()); frame < rollback.confirmed();) {
    confirmed.push_back(console.game()->state(++frame));
  }
}

void ScriptedConsole::run_frame_with(client::Client& client) {
  client.begin_frame();
  const std::size_t known = confirmed.size();
  run_frame();
  for (int transfer = 0; transfer < link::transfers_per_frame; ++transfer) {
    exchange(client.exchange(outgoing), client.table().terms.seat);
  }
  for (std::size_t i = known; i < confirmed.size(); ++i) client.confirm(confirmed[i]);
}

void ScriptedConsole::exchange(const link::Words& words, std::size_t seat) {
  outgoing = console.port().exchange({words, static_cast<std::uint32_t>(seat)});
}

void ScriptedConsole::corrupt() {
  const link::Rollback& rollback = console.game()->rollback();
  for (std::uint32_t frame = rollback.confirmed(); frame <= rollback.played(); ++frame) {
    auto& state = const_cast<sim::AnyWorld&>(console.game()->state(frame));
    (state.is_platformer() ? state.rich().world.players[0].vx
                           : const_cast<sim::World&>(state.simple()).players[0].vx) += 64;
  }
}

}  // namespace framelock::testing
