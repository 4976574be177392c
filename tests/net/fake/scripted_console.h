#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "net/client/client.h"
#include "net/link/station.h"
#include "tools/formats/owned_pack.h"

namespace framelock::testing {

// A small level in which players collide, die and win.
formats::OwnedPack arena(std::string_view tuning = "modern");

std::string pack_of(const formats::OwnedPack& game);

// What every seat presses on every frame.
struct PadScript {
  using DropFrames = std::array<std::uint32_t, sim::max_players>;  // 0 for never

  std::uint32_t seed = 0;
  std::uint32_t hold_frames = 8;  // 1 mashes the buttons

  PadScript of_game(std::uint32_t game) const { return {seed + 1000 * game, hold_frames}; }

  sim::Pad pad(std::size_t seat, std::uint32_t frame) const;
  sim::Pads pads(std::size_t player_count, std::uint32_t frame, const DropFrames& drops) const;

  // The state after each frame, played straight through with no link.
  std::vector<sim::AnyWorld> play(const sim::Rules& rules, std::size_t player_count,
                                  std::size_t frames, const DropFrames& drops = {}) const;
};

// Does with a link::Station what the ROM does.
struct ScriptedConsole {
  ScriptedConsole(formats::OwnedPack only_pack, const PadScript& its_script);
  ScriptedConsole(const ScriptedConsole&) = delete;

  void run_frame();

  // The same, with a frame's worth of transfers through a client's adapter.
  void run_frame_with(client::Client& client);

  // One transfer, after which `outgoing` holds the word for the next.
  void exchange(const link::Words& words, std::size_t seat);

  // Adds to the speed of player 1 in every state that later frames may be played from.
  void corrupt();

  formats::OwnedPack game;
  PadScript script;
  link::Station console;
  link::Word outgoing = link::idle_word;
  std::vector<sim::AnyWorld> confirmed;  // from frame 1
};

}  // namespace framelock::testing
