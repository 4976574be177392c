#include "tools/maps/marker.h"

#include <fmt/core.h>

#include <algorithm>

#include "tools/base/file.h"
#include "tools/base/text.h"

namespace framelock::maps {
namespace {

constexpr std::size_t max_synonym_notes = 8;

std::size_t bit(Mark mark) { return static_cast<std::size_t>(mark); }

bool holds(const Rule& rule, std::optional<std::int64_t> number) {
  return rule.by == Rule::By::tiles && number && *number >= rule.first && *number <= rule.last;
}

bool matches(const Rule& rule, const Labels& labels, Thing thing) {
  const auto is_named = [&](std::string_view name) { return plain_name(name) == rule.name; };
  const auto has_class = [&] { return std::ranges::any_of(labels.classes, is_named); };
  const auto has_property = [&](const auto& test) {
    return std::ranges::any_of(labels.properties, test);
  };
  switch (rule.by) {
    case Rule::By::tiles: return false;
    case Rule::By::layer: return thing == Thing::layer && is_named(labels.name);
    case Rule::By::name: return thing == Thing::object && is_named(labels.name);
    case Rule::By::anything: return is_named(labels.name) || has_class();
    case Rule::By::class_name:
      return labels.classes.empty() ? thing == Thing::object && is_named(labels.name) : has_class();
    case Rule::By::property:
      return has_property([&](auto& each) { return is_named(each.name) && !is_false(each.value); });
    case Rule::By::value:
      return has_property([&](auto& each) { return !each.is_link && is_named(each.value); });
  }
  return false;
}

bool is_proper_start(const Evidence& evidence) {
  return evidence.mark() == Mark::start && !evidence.name.is_synonym &&
         evidence.by <= Evidence::By::name;
}

std::optional<Evidence> strongest_plain(std::vector<Evidence> clues) {
  std::erase_if(clues, [](const Evidence& each) { return !is_plain_tile(each.mark()); });
  if (std::ranges::count(clues, Mark::hazard, &Evidence::mark) > 0) {
    std::erase_if(clues, [](const Evidence& each) { return each.name.yields_to_hazard; });
  }
  if (clues.empty()) return std::nullopt;
  return std::ranges::min(clues, {}, &Evidence::mark);
}

std::optional<Evidence> surest_rich(std::vector<Evidence> clues) {
  std::erase_if(clues, [](const Evidence& each) { return each.mark() <= Mark::pen; });
  if (clues.empty()) return std::nullopt;
  Evidence surest = std::ranges::min(
      clues, {}, [](const Evidence& each) { return std::pair(!is_proper_start(each), each.by); });
  // The class may say that it is a start, while the name gives the seat.
  for (const Evidence& each : clues) surest.name.seat = std::max(surest.name.seat, each.name.seat);
  return surest;
}

Meaning settle(const std::vector<Evidence>& clues, Thing thing) {
  if (std::ranges::count(clues, Mark::empty, &Evidence::mark) > 0) return {.is_empty = true};
  Meaning meaning{strongest_plain(clues), surest_rich(clues)};
  auto& [plain, rich, is_not_solid, is_empty] = meaning;
  if (!plain || !rich) return meaning;
  if (is_actor(rich->mark())) {
    // A lethal enemy is no hazard tile, and a block that holds a coin is no coin.
    const bool is_surer = is_proper_start(*rich) || rich->by <= plain->by;
    (thing >= Thing::layer && is_surer ? plain : rich).reset();
  } else if (meaning.is(Mark::hazard) || meaning.is(Mark::goal)) {
    rich.reset();
  }
  return meaning;
}

}  // namespace

std::vector<Evidence> Marker::evidence_by_name(const Labels& labels, Thing thing) const {
  using By = Evidence::By;
  std::vector<Evidence> clues;
  const auto consider = [&](std::string_view text, By by, std::string_view kind) {
    const auto name = look_up(text, takes_plurals_);
    if (!name || (by == By::property && !name->can_be_a_property)) return;
    // Objects are often named for their looks, so a name never makes one a plain tile.
    if (by == By::name && is_plain_tile(name->mark)) return;
    clues.push_back({*name, by, fmt::format("{} {}", kind, quote(text))});
  };
  for (const std::string& each : labels.classes) {
    consider(each, By::class_name, thing == Thing::value ? "value" : "class");
  }
  if (thing == Thing::object) consider(labels.name, By::name, "name");
  for (const Property& property : labels.properties) {
    if (property.is_link) continue;
    if (is_true(property.value)) consider(property.name, By::property, "property");
    consider(property.value, By::value, "value");
  }
  return clues;
}

std::vector<Evidence> Marker::evidence_by_rule(const Labels& labels, Thing thing,
                                               std::optional<std::int64_t> number) {
  std::vector<Evidence> clues;
  for (const Rule& rule : file_.rules) {
    if (!holds(rule, number) && !matches(rule, labels, thing)) continue;
    matched_.insert(&rule);
    const std::string what = rule.by == Rule::By::tiles ? "number" : quote(rule.text);
    clues.push_back(
        {{rule.mark}, Evidence::By::rule, fmt::format("{} in {}", what, marks_file_name)});
  }
  return clues;
}

MarkSet Marker::proper_names(const Labels& labels, Thing thing) const {
  MarkSet marks;
  for (const Evidence& evidence : evidence_by_name(labels, thing)) {
    if (!evidence.name.is_synonym && is_plain_tile(evidence.mark()))
      marks.set(bit(evidence.mark()));
  }
  return marks;
}

MarkSet Marker::marks_by_number(std::optional<std::int64_t> number) const {
  MarkSet marks;
  for (const Rule& rule : file_.rules) {
    if (holds(rule, number)) marks.set(bit(rule.mark));
  }
  return marks;
}

void Marker::note_number(std::optional<std::int64_t> number) {
  for (const Rule& rule : file_.rules) {
    if (holds(rule, number)) matched_.insert(&rule);
  }
}

Meaning Marker::meaning_of(const Labels& labels, Thing thing, std::optional<std::int64_t> number) {
  if (const auto clues = evidence_by_rule(labels, thing, number); !clues.empty()) {
    return settle(clues, thing);
  }
  std::vector<Evidence> clues = evidence_by_name(labels, thing);
  std::erase_if(clues, [&](const Evidence& evidence) {
    const bool is_passed_over = evidence.name.is_synonym && has_proper_name_[bit(evidence.mark())];
    if (is_passed_over && passed_over_.size() < max_synonym_notes) {
      passed_over_.insert(
          fmt::format("{} is not taken for {}, as the map has another name for that",
                      evidence.reason, name_of(evidence.mark())));
    }
    return is_passed_over;
  });
  Meaning meaning = settle(clues, thing);
  meaning.is_not_solid = std::ranges::any_of(labels.properties, [](const Property& property) {
    const auto name = look_up(property.name, false);
    return name && name->mark == Mark::solid && !property.is_link && is_false(property.value) &&
           (!name->is_synonym || name->yields_to_hazard);  // ground need not be a `wall`
  });
  return meaning;
}

std::vector<const Rule*> Marker::unmatched_rules() const {
  std::vector<const Rule*> rules;
  for (const Rule& rule : file_.rules) {
    if (!matched_.contains(&rule)) rules.push_back(&rule);
  }
  return rules;
}

std::vector<std::string> Marker::notes() const {
  std::vector<std::string> notes(passed_over_.begin(), passed_over_.end());
  for (const Rule* rule : unmatched_rules()) {
    notes.push_back(fmt::format("{}:{}: {} matches nothing in this map", printable_path(file_.path),
                                rule->line, quote(rule->text)));
  }
  return notes;
}

Meaning within(Meaning own, const Meaning& outer) {
  if (outer.is_empty) return outer;
  if (own.plain && own.plain->name.yields_to_hazard && outer.is(Mark::hazard)) return outer;
  if (own.is(Mark::solid) && !own.rich && outer.is(Mark::slope)) own.rich = outer.rich;
  if (!own.is_open()) return own;

  const bool is_refused =
      own.is_not_solid && outer.is(Mark::solid) && outer.plain->by != Evidence::By::rule;
  if (!is_refused) own.plain = outer.plain;
  if (!own.rich) own.rich = outer.rich;
  own.is_not_solid |= outer.is_not_solid;
  return own;
}

}  // namespace framelock::maps
