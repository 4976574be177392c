#pragma once

// A game file is TOML that says how to run a user's game. It is the only file that can name code.

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "sim/pad.h"
#include "tools/formats/game_rules.h"

namespace framelock::formats {

inline constexpr int game_file_version = 1;

struct GameFile {
  // A place says where a ROM keeps a value: at a path, a symbol or an address.
  struct Place {
    std::string path;
    std::string symbol;
    std::optional<std::uint32_t> address;
    std::int64_t offset = 0;
    std::string type;
    std::int64_t scale = 0;  // 0 if none is given
  };

  // An entry is a line of [keys] or [watch].
  struct Entry {
    std::string name;
    std::size_t line = 0;
    std::optional<std::string> value;
    Place place;
    // These are only for a watch.
    std::vector<std::string> except = {};
    bool is_digest = false;
    std::vector<Column::Choice> names = {};
  };

  // A link is the path of another file from the working folder. It is empty if none is named.
  struct Link {
    std::filesystem::path path;
    std::size_t line = 0;

    bool is_given() const { return !path.empty(); }
  };

  std::filesystem::path path;
  // The core runs the game if there is one, and else the ROM or the program does.
  Link core, rom;
  std::vector<std::string> program;
  std::size_t program_line = 1;
  Link setup;
  std::vector<Entry> keys;
  sim::Button jump = sim::Button::a;
  sim::Pad buttons;  // those that the game reads; none if the file does not say
  GameRules rules = {};

  Link elf, save;
  std::string tick = "keys";
  std::size_t tick_line = 1;
  std::uint32_t frames_per_tick = 1;
  std::string state;  // the symbol at which the ROM keeps the core's state
  std::size_t state_line = 1;
  std::vector<Entry> watches;

  double timeout_seconds = 10;  // for a program to answer, or in game time for a ROM to tick
};

GameFile parse_game_file(std::string_view toml, const std::filesystem::path& path);

// A bare .gba or .elf stands for a game file that names only it, and ticks by the video frame.
GameFile load_game_file(const std::filesystem::path& path);

// Returns whether the file is TOML that names a core, a ROM or a program, unlike a tuning.
bool is_game_file(const std::filesystem::path& path);

}  // namespace framelock::formats
