#include "tools/maps/names.h"

#include <algorithm>
#include <array>

#include "sim/core/framelock_core.h"
#include "tools/base/text.h"

namespace framelock::maps {
namespace {

constexpr auto spellings = std::to_array<std::string_view>(
    {"empty", "solid", "hazard", "goal", "one-way", "pen", "slope", "ladder", "spring",
     FRAMELOCK_KIND_START, FRAMELOCK_KIND_COIN, FRAMELOCK_KIND_CHECKPOINT, FRAMELOCK_KIND_ENEMY,
     FRAMELOCK_KIND_PLATFORM});
static_assert(spellings.size() == static_cast<std::size_t>(Mark::platform) + 1);

struct Entry {
  std::string_view letters;
  Name name;
};

constexpr Name synonym(Mark mark) { return {.mark = mark, .is_synonym = true}; }

constexpr auto dictionary = std::to_array<Entry>({
    {"solid", {Mark::solid}},
    {"collision", {Mark::solid}},
    {"collides", {.mark = Mark::solid, .is_synonym = true, .yields_to_hazard = true}},
    {"wall", synonym(Mark::solid)},
    {"hazard", {Mark::hazard}},
    {"kill", {Mark::hazard}},
    {"spike", synonym(Mark::hazard)},
    {"lethal", synonym(Mark::hazard)},
    {"goal", {Mark::goal}},
    {"win", {Mark::goal}},
    {"exit", synonym(Mark::goal)},
    {"oneway", {Mark::one_way}},
    {"jumpthru", synonym(Mark::one_way)},
    {"platform", {.mark = Mark::one_way, .is_synonym = true, .can_be_a_property = false}},
    {"pen", {Mark::pen}},
    {"slope", {Mark::slope}},
    {"ladder", {Mark::ladder}},
    {"spring", {Mark::spring}},
    {"player", {Mark::start}},
    {"playerstart", {Mark::start}},
    {"playerspawn", synonym(Mark::start)},
    {"spawn", synonym(Mark::start)},
    {"spawnpoint", synonym(Mark::start)},
    {"start", synonym(Mark::start)},
    {"coin", {Mark::coin}},
    {"checkpoint", {Mark::checkpoint}},
    {"enemy", {Mark::enemy}},
    {"movingplatform", {Mark::platform}},
});

std::optional<Name> find_entry(std::string_view letters) {
  if (letters.starts_with("is")) letters.remove_prefix(2);
  const auto* entry = std::ranges::find(dictionary, letters, &Entry::letters);
  return entry == dictionary.end() ? std::nullopt : std::optional(entry->name);
}

}  // namespace

std::span<const std::string_view> mark_names() { return spellings; }

std::string_view name_of(Mark mark) { return spellings[static_cast<std::size_t>(mark)]; }

std::optional<Name> look_up(std::string_view name, bool takes_plurals) {
  const std::string letters = plain_name(name);
  if (letters.empty()) return std::nullopt;
  if (const auto whole = find_entry(letters)) return whole;

  const char last = letters.back();
  auto stem = find_entry(std::string_view(letters).substr(0, letters.size() - 1));
  if (!stem) return std::nullopt;
  if (stem->mark != Mark::start) return takes_plurals && last == 's' ? stem : std::nullopt;
  stem->seat = last - '0';
  return stem->seat >= 1 && stem->seat <= FRAMELOCK_MAX_PLAYERS ? stem : std::nullopt;
}

bool is_ground_name(std::string_view name) {
  constexpr auto names = std::to_array<std::string_view>(
      {"collision", "collisions", "solid", "ground", "platforms", "walls"});
  return std::ranges::count(names, plain_name(name)) > 0;
}

std::string plain_name(std::string_view name) {
  std::string letters = lowered(name);
  std::erase_if(letters, [](char c) { return c == '-' || c == '_' || is_blank(c); });
  return letters;
}

bool is_true(std::string_view value) {
  return equal_ignoring_case(trim(value), "true") || value == "1";
}

bool is_false(std::string_view value) {
  return equal_ignoring_case(trim(value), "false") || value == "0";
}

}  // namespace framelock::maps
