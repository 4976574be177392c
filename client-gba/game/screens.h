#pragma once

// Each of these runs until the player leaves it.

#include <cstddef>
#include <cstdint>
#include <span>

#include "client-gba/game/catalog.h"

namespace framelock::gba {

[[noreturn]] void run_menu(const Catalog& catalog, std::size_t pack_index);

// Returns the pack that was played last.
std::size_t play_alone(const Catalog& catalog, std::size_t pack_index);

// Runs the lobby and the games that start from it. Returns the pack that was chosen last.
std::size_t play_linked(const Catalog& catalog, std::size_t pack_index);

// Plays for an emulator that feeds a replay through the keypad. No button has another meaning.
[[noreturn]] void play_scripted(const Catalog& catalog);

// Returns whether the log is valid, and is of one of the catalog's packs.
bool can_watch(const Catalog& catalog, std::span<const std::uint8_t> log);

// Plays a log that passes `can_watch`, and shows whether the hashes in it match.
void watch(const Catalog& catalog, std::span<const std::uint8_t> log, bool recorded);

}  // namespace framelock::gba
