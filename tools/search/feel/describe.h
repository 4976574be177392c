#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "tools/search/feel/fit.h"

namespace framelock::search {

struct MeasuredGame {
  explicit MeasuredGame(machines::GamePointer measured, std::string short_name = {},
                        std::string file = {})
      : game(std::move(measured)),
        feel(measure_feel(game)),
        units(units_of(game)),
        name(std::move(short_name)),
        path(std::move(file)) {}

  machines::GamePointer game;
  Feel feel;
  Units units;
  std::string name;
  std::string path;  // empty if it is built in
};

// Holds a key or a measure, with a value for each game that is compared. It is safe to print.
struct FeelRow {
  std::string name;
  std::vector<std::string> values;
  std::string unit;
  bool differs = false;
};

std::vector<FeelRow> measure_rows(std::span<const MeasuredGame> games);

// These take one game, or two to show side by side.
std::string feel_table(std::span<const MeasuredGame> games);
std::string feel_json(std::span<const MeasuredGame> games);

// Returns TOML comments that say what a fit changed and what it achieves.
std::string fit_comments(const MeasuredGame& start, const MeasuredGame& fitted,
                         formats::Overrides changes, std::span<const Want> wants);

// Returns a [keys] table for a game file that makes these changes.
std::string keys_toml(formats::Overrides changes);

// Returns a sentence for each want that `feel` clearly misses.
std::vector<std::string> fit_warnings(const Feel& feel, std::span<const Want> wants);

}  // namespace framelock::search
