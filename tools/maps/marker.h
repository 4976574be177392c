#pragma once

// Decides what one tile or object is, from its labels, its layer's, and marks.toml.

#include <bitset>
#include <cstdint>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "tools/maps/map.h"
#include "tools/maps/marks_file.h"
#include "tools/maps/names.h"

namespace framelock::maps {

// A value is a tile of an LDtk IntGrid.
enum class Thing { tile, value, layer, object };

// One reason to take a thing for something.
struct Evidence {
  // From the surest.
  enum class By { rule, class_name, name, property, value, guess };

  Name name;
  By by = By::rule;
  std::string reason;  // such as "class 'Solid'"

  Mark mark() const { return name.mark; }
};

struct Meaning {
  std::optional<Evidence> plain;  // the tile that the first three models see
  std::optional<Evidence> rich;   // what cores see in its place, or a start
  bool is_not_solid = false;      // it says so itself
  bool is_empty = false;          // marks.toml says so

  bool is(Mark mark) const {
    return (plain && plain->mark() == mark) || (rich && rich->mark() == mark);
  }
  // Whether its layer has a say. To the first three models a slope is as good as unmarked.
  bool is_open() const { return !plain && !is_empty && (!rich || is(Mark::slope)); }
};

using MarkSet = std::bitset<static_cast<std::size_t>(Mark::platform) + 1>;

class Marker {
 public:
  Marker(const MarksFile& file, bool takes_plurals) : file_(file), takes_plurals_(takes_plurals) {}

  // The marks that these labels give by a proper name.
  MarkSet proper_names(const Labels& labels, Thing thing) const;
  void forbid_synonyms(MarkSet marks) { has_proper_name_ |= marks; }

  // Tiles that have the same labels and the same answer here mean the same.
  MarkSet marks_by_number(std::optional<std::int64_t> number) const;

  // By itself, whatever it lies in.
  Meaning meaning_of(const Labels& labels, Thing thing, std::optional<std::int64_t> number = {});

  // Notes that a tile of this number is in the map.
  void meet(std::optional<std::int64_t> number);

  std::vector<const Rule*> unmatched_rules() const;

  // Of the synonyms that did not count, and the rules that matched nothing.
  std::vector<std::string> notes() const;

 private:
  std::vector<Evidence> clues_by_rule(const Labels& labels, Thing thing,
                                      std::optional<std::int64_t> number);
  std::vector<Evidence> clues_by_name(const Labels& labels, Thing thing) const;

  const MarksFile& file_;
  bool takes_plurals_;
  MarkSet has_proper_name_;
  std::set<const Rule*> matched_;
  std::set<std::string> passed_over_;
};

// The meaning of a thing that lies in a layer, or of a layer in a group.
Meaning within(Meaning own, const Meaning& outer);

}  // namespace framelock::maps
