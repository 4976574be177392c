#pragma once

// What a game file says about judging its game, whatever kind that is.

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <vector>

#include "tools/formats/condition.h"

namespace framelock::formats {

struct TomlEntry;

struct PixelBox {
  int x = 0;
  int y = 0;
  int width = 0;
  int height = 0;
};

inline constexpr PixelBox whole_screen{0, 0, 240, 160};

struct GameRules {
  struct Rule {
    Condition condition;
    std::size_t line = 0;
  };

  static constexpr std::uint32_t last_frame_only = UINT32_MAX;

  // These each read one setting of the file at `path`, and throw InputError.
  void read_always(const TomlEntry& entry, const std::filesystem::path& path);
  void read_status(const TomlEntry& table, const std::filesystem::path& path);
  void read_screen_ignore(const TomlEntry& entry, const std::filesystem::path& path);

  bool makes_status() const { return won || dead; }

  // Returns whether each pixel of the screen is compared, row by row.
  std::vector<bool> compared_pixels() const;

  std::vector<Rule> always;
  std::optional<Rule> won;
  std::optional<Rule> dead;
  std::uint32_t screens = 0;  // the frames between pictures, or 0 for none
  std::vector<PixelBox> screen_ignore;
};

}  // namespace framelock::formats
