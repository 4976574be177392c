#pragma once

#include <cstddef>
#include <filesystem>
#include <map>
#include <memory>
#include <mutex>

#include "tools/gba/symbols/symbols.h"
#include "tools/machines/loader/loader.h"
#include "tools/machines/rom/rom_files.h"
#include "tools/observe/source_tree.h"

namespace framelock::observe {

// A game that runs on consoles, with its ELF and its sources. Everything here throws InputError.
class Build {
 public:
  // Throws if the game has no ELF.
  explicit Build(machines::GamePointer game);

  const machines::GamePointer& game() const { return game_; }
  const symbols::Symbols& symbols() const { return symbols_; }
  const SourceTree& sources() const { return sources_; }

  // Throws, with what to change, if there is no line to count.
  const symbols::LineTable& lines(bool with_libraries = false) const;

 private:
  machines::GamePointer game_;
  const symbols::Symbols& symbols_;
  SourceTree sources_;
};

// Returns the seat of a player, who counts from 1. Throws if the game has fewer.
std::size_t seat_of(const machines::Game& game, int player);

// The build that --against names. Any thread may use it.
class OldBuild {
 public:
  explicit OldBuild(std::filesystem::path elf) : elf_(std::move(elf)) {}

  // These return the same in the old build. They throw InputError if that is of another game.
  machines::GamePointer of(const machines::GamePointer& game);
  machines::Playable of(const machines::Playable& now) { return {now.replay, of(now.game)}; }

 private:
  std::filesystem::path elf_;
  std::mutex mutex_;
  std::shared_ptr<const machines::RomFiles> files_;  // which its games share
  std::map<machines::GamePointer, machines::GamePointer> games_;
};

}  // namespace framelock::observe
