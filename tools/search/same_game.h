#pragma once

// Random play seldom finds a trick that takes skill, but the user may have recorded one.

#include <filesystem>
#include <span>
#include <vector>

#include "tools/machines/game.h"

namespace framelock::search {

// Returns the replays and matches in a file's own folder, without the set-ups.
std::vector<std::filesystem::path> replays_beside(const std::filesystem::path& file);

// Returns those that play the scenario's game and level, whatever their tuning. Each comes once, in
// an order that no command line changes.
std::vector<std::filesystem::path> replays_playing(const formats::Scenario& wanted,
                                                   std::span<const std::filesystem::path> replays);

// Gives a replay's input and `wait` lines for the game's players, after those of any set-ups that
// lead on from the game's own. `trace from here` marks where the replay's golden begins.
void for_each_input(const machines::Game& game, const formats::Replay& replay,
                    const formats::StepSink& sink);

// Returns the same, less buttons that the game does not list and opposite directions.
std::vector<formats::Step> inputs_for(const machines::Game& game, const formats::Replay& replay);

}  // namespace framelock::search
