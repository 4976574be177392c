#pragma once

// The files of local play, which are watched for changes.

#include <filesystem>

#include "tools/cartridge/selection.h"
#include "tools/machines/loader/loader.h"
#include "tools/play/desktop/file_watch.h"
#include "tools/play/local_driver.h"

namespace framelock::play {

// Levels, tunings and art for framelock's own ROM.
class CartridgeFiles final : public GameFiles<cartridge::GameList> {
 public:
  explicit CartridgeFiles(cartridge::Selection selection) : selection_(std::move(selection)) {}

  cartridge::GameList load() override;
  bool have_changed() const override { return watch_.has_changed(); }

  // This is what was last loaded.
  const cartridge::GameList& list() const { return list_; }

 private:
  cartridge::Selection selection_;
  cartridge::GameList list_;
  FileWatch watch_;
};

// A user's game, or a replay with its game.
class TrackFiles final : public GameFiles<LoadedTrack> {
 public:
  // One of `game` and `replay` is given.
  struct Names {
    std::filesystem::path game = {};
    int player_count = 1;
    std::filesystem::path replay = {};
    std::vector<formats::Override> overrides = {};
  };

  explicit TrackFiles(Names names) : names_(std::move(names)) {}

  LoadedTrack load() override;
  bool have_changed() const override { return watch_.has_changed(); }

  const std::vector<formats::Override>& unused_overrides() const { return unused_overrides_; }

 private:
  void watch_files(const formats::Scenario& scenario);

  Names names_;
  FileWatch watch_;
  std::optional<int> player_count_;  // of the first load, which the window is made for
  std::vector<formats::Override> unused_overrides_;
};

}  // namespace framelock::play
