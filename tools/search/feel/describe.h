#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "tools/search/feel/fit.h"

namespace framelock::search {

// A game with its measures.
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

// One key or measure, with a value for each of the games that are compared. It is safe to print.
struct FeelRow {
  std::string name;
  std::vector<std::string> values;
  std::string unit;
  bool differs = false;
};

std::vector<FeelRow> measure_rows(std::span<const MeasuredGame> felts);

// One game, or two side by side.
std::string feel_table(std::span<const MeasuredGame> felts);
std::string feel_json(std::span<const MeasuredGame> felts);

// TOML comments that say what a fit changed and what it achieves.
std::string fit_comments(const MeasuredGame& start, const MeasuredGame& fitted,
                         formats::Overrides changes, std::span<const Want> wants);

// The [keys] of a game file that make those changes.
std::string keys_toml(formats::Overrides changes);

// A sentence for each want that `feel` is well short of.
std::vector<std::string> fit_warnings(const Feel& feel, std::span<const Want> wants);

}  // namespace framelock::search
