#pragma once

// The one place that turns a name into a mark.

#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace framelock::maps {

enum class Mark {
  empty,
  // The tiles of every model. Where they meet, the first wins.
  solid,
  hazard,
  goal,
  one_way,
  pen,
  // Tiles that the first three models never see.
  slope,
  ladder,
  spring,
  // Things that stand in the level.
  start,
  coin,
  checkpoint,
  enemy,
  platform,
};

constexpr bool is_plain_tile(Mark mark) { return mark >= Mark::solid && mark <= Mark::pen; }
constexpr bool is_actor(Mark mark) { return mark >= Mark::start; }

// Returns the names in the order of `Mark`, as notes and marks.toml spell them.
std::span<const std::string_view> mark_names();
std::string_view name_of(Mark mark);

struct Name {
  Mark mark = Mark::empty;
  bool is_synonym = false;        // it counts only in a map with no proper name for its mark
  bool yields_to_hazard = false;  // it says only that the thing can be touched
  bool can_be_a_property = true;  // "platform = true" says too little
  int seat = 0;                   // from 1, for a start with a number
};

std::optional<Name> look_up(std::string_view name, bool takes_plurals);

// Returns whether a layer of this name is likely the ground.
bool is_ground_name(std::string_view name);

// Normalises a name, so that "One-Way", "one_way" and "oneway" are the same.
std::string plain_name(std::string_view name);

// These return whether a property's value, as text, switches it on or off. Most values do neither.
bool is_true(std::string_view value);
bool is_false(std::string_view value);

}  // namespace framelock::maps
