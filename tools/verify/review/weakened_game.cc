// This finds the ways in which an edit makes a game file ask less of its game.

#include <fmt/format.h>

#include <algorithm>

#include "tools/base/text.h"
#include "tools/formats/buttons.h"
#include "tools/verify/review/implication.h"
#include "tools/verify/review/weakening.h"

namespace framelock::review {
using formats::GameFile;
using formats::GameRules;
namespace {

std::string place_text(const GameFile::Entry& watch) {
  const GameFile::Place& place = watch.place;
  return fmt::format("{} = {}{}{}{}", watch.name, place.path + place.symbol,
                     place.address ? fmt::format("{:#010x}", *place.address) : "",
                     place.offset != 0 ? fmt::format(" + {}", place.offset) : "",
                     place.type.empty() ? "" : " as " + place.type);
}

// A type is a letter and its bits, such as u16. Without one, the whole variable is read.
std::int64_t bits_of(const GameFile::Place& place) {
  return place.type.empty() ? 32 : parse_integer(place.type.substr(1)).value_or(8);
}

std::optional<std::string> newly_excepted(const GameFile::Entry& before,
                                          const GameFile::Entry& now) {
  for (const std::string& name : now.except) {
    if (std::ranges::count(before.except, name) == 0) return name;
  }
  return std::nullopt;
}

// Under `always`, a clause that names no player is about all of them, and not only player 1.
bool always_implies(const formats::Clause& known, const formats::Clause& wanted) {
  const auto names_player_1 = [](const formats::Clause& clause) {
    return lowered(clause.subject) != subject_of(clause);
  };
  return implies(known, wanted) && (names_player_1(wanted) || !names_player_1(known));
}

void add_weakened_always(const GameRules& before, const GameRules& now, Weakenings& found) {
  std::vector<formats::Clause> kept;
  for (const GameRules::Rule& rule : now.always)
    kept.insert(kept.end(), rule.condition.clauses.begin(), rule.condition.clauses.end());
  for (const GameRules::Rule& rule : before.always) {
    for (const formats::Clause& old : rule.condition.clauses) {
      if (std::ranges::any_of(kept, [&](auto& each) { return always_implies(each, old); }))
        continue;
      const auto looser =
          std::ranges::find_if(kept, [&](auto& each) { return implies(old, each); });
      found.push_back(looser == kept.end()
                          ? Weakening{"always removed", old.text()}
                          : Weakening{"always loosened", old.text(), looser->text()});
    }
  }
}

std::string boxes_text(const GameRules& rules) {
  std::vector<std::string> boxes;
  boxes.reserve(rules.screen_ignore.size());
  for (const auto& [x, y, width, height] : rules.screen_ignore)
    boxes.push_back(fmt::format("[{}, {}, {}, {}]", x, y, width, height));
  return fmt::format("[{}]", fmt::join(boxes, ", "));
}

void add_weakened_screens(const GameFile& before, const GameFile& now, Weakenings& found) {
  const auto period_text = [](const GameRules& rules) {
    return fmt::format("screens = {}", rules.screens);
  };
  if (before.rules.screens != 0 && now.rules.screens == 0) {
    found.push_back({"screens removed", period_text(before.rules)});
  } else if (before.rules.screens != 0 && now.rules.screens > before.rules.screens) {
    found.push_back({"fewer screens", period_text(before.rules), period_text(now.rules)});
  } else if (before.rom.is_given() && !before.core.is_given() && before.watches.empty() &&
             !now.watches.empty() && now.rules.screens == 0) {
    found.push_back({"screens removed", "the last frame"});
  }
  const bool compares_as_much = std::ranges::equal(before.rules.compared_pixels(),
                                                   now.rules.compared_pixels(), std::less_equal());
  if (!compares_as_much)
    found.push_back({"screen_ignore widened", boxes_text(before.rules), boxes_text(now.rules)});
}

}  // namespace

Weakenings weakenings(const GameFile& before, const GameFile& now, GameUse use) {
  Weakenings found;
  for (const GameFile::Entry& old : before.watches) {
    const auto kept = std::ranges::find_if(
        now.watches, [&](auto& each) { return equal_ignoring_case(each.name, old.name); });
    if (kept == now.watches.end()) {
      found.push_back(removed_watch(old.name));
    } else if (!kept->place.type.empty() && bits_of(kept->place) < bits_of(old.place)) {
      found.push_back({"watch narrowed", place_text(old), place_text(*kept)});
    } else if (const auto name = newly_excepted(old, *kept)) {
      found.push_back({"watch narrowed", old.name, "except " + *name});
    } else if (use.has_moved && place_text(*kept) != place_text(old)) {
      found.push_back({"watch changed", place_text(old), place_text(*kept)});
    }
  }
  add_weakened_always(before.rules, now.rules, found);
  add_weakened_screens(before, now, found);
  if (now.frames_per_tick > before.frames_per_tick) {
    found.push_back({"frames_per_tick raised", std::to_string(before.frames_per_tick),
                     std::to_string(now.frames_per_tick)});
  }
  const auto searched = [](sim::Pad buttons) {
    return buttons == sim::Pad{} ? sim::Pad::all_buttons : buttons.bits;
  };
  if (use.is_searched && (searched(before.buttons) & ~searched(now.buttons)) != 0) {
    found.push_back({"buttons narrowed",
                     before.buttons == sim::Pad{} ? "any" : formats::format_buttons(before.buttons),
                     formats::format_buttons(now.buttons)});
  }
  return found;
}

}  // namespace framelock::review
