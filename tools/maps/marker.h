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

// One reason to give a tile, a layer or an object a mark.
struct Evidence {
  // The surest comes first.
  enum class By { rule, class_name, name, property, value, guess };

  Name name;
  By by = By::rule;
  std::string reason;  // such as "class 'Solid'"

  Mark mark() const { return name.mark; }
};

struct Meaning {
  std::optional<Evidence> plain;  // the tile that the first three models see
  std::optional<Evidence> rich;   // what cores see in its place, or a start
  bool is_not_solid = false;      // its own property says so
  bool is_empty = false;          // marks.toml says so

  bool is(Mark mark) const {
    return (plain && plain->mark() == mark) || (rich && rich->mark() == mark);
  }
  // Returns whether its layer may mark it. The first three models see a slope as unmarked.
  bool is_open() const { return !plain && !is_empty && (!rich || is(Mark::slope)); }
  bool makes_tiles() const { return plain || (rich && !is_actor(rich->mark())); }
};

using MarkSet = std::bitset<static_cast<std::size_t>(Mark::platform) + 1>;

class Marker {
 public:
  Marker(const MarksFile& file, bool takes_plurals) : file_(file), takes_plurals_(takes_plurals) {}

  // Returns the marks that these labels give by a proper name, and not by a synonym.
  MarkSet proper_names(const Labels& labels, Thing thing) const;
  void forbid_synonyms(MarkSet marks) { has_proper_name_ |= marks; }

  // Tiles mean the same if they have the same labels and get the same answer here.
  MarkSet marks_by_number(std::optional<std::int64_t> number) const;

  // Returns what the labels mean by themselves, whatever layer they lie in.
  Meaning meaning_of(const Labels& labels, Thing thing, std::optional<std::int64_t> number = {});

  // Notes that a tile of this number is in the map.
  void note_number(std::optional<std::int64_t> number);

  std::vector<const Rule*> unmatched_rules() const;

  // Describes the synonyms that did not count, and the rules that matched nothing.
  std::vector<std::string> notes() const;

 private:
  std::vector<Evidence> evidence_by_rule(const Labels& labels, Thing thing,
                                         std::optional<std::int64_t> number);
  std::vector<Evidence> evidence_by_name(const Labels& labels, Thing thing) const;

  const MarksFile& file_;
  bool takes_plurals_;
  MarkSet has_proper_name_;
  std::set<const Rule*> matched_;
  std::set<std::string> passed_over_;
};

// Returns the meaning of a thing that lies in a layer, or of a layer in a group.
Meaning within(Meaning own, const Meaning& outer);

}  // namespace framelock::maps
