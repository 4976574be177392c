#include "tools/gba/symbols/expansion.h"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>
#include <set>

#include "tools/base/error.h"
#include "tools/base/text.h"
#include "tools/gba/symbols/rust_types.h"

namespace framelock::symbols {
namespace {

using StepKind = PathStep::Kind;

// An entry of `except`. It starts where the watch's path ends, and may leave out indices.
class Exclusion {
 public:
  explicit Exclusion(const std::string& text) : text_(text) {
    try {
      steps_ = parse_path((trim(text).starts_with('[') ? "_" : "_.") + text).steps;
    } catch (const InputError&) {
      throw InputError(fmt::format(
          R"(except has {}; write members like "hair", "dash.timer" or "[3]")", quote(text)));
    }
  }

  const std::string& text() const { return text_; }
  bool was_matched() const { return was_matched_; }

  bool matches(std::span<const PathStep> named) {
    const bool is_match = agree(steps_, named);
    was_matched_ |= is_match;
    return is_match;
  }

 private:
  static bool picks(const PathStep& wanted, const PathStep& step) {
    if (wanted.kind != StepKind::range) return wanted == step;
    return step.kind == StepKind::index && step.index >= wanted.index &&
           step.index <= wanted.last.value_or(UINT32_MAX);
  }

  static bool agree(std::span<const PathStep> wanted, std::span<const PathStep> named) {
    if (wanted.empty() || named.empty()) return wanted.empty() && named.empty();
    if (picks(wanted[0], named[0])) return agree(wanted.subspan(1), named.subspan(1));
    return named[0].kind == StepKind::index && wanted[0].kind == StepKind::member &&
           agree(wanted, named.subspan(1));
  }

  std::string text_;
  std::vector<PathStep> steps_;
  bool was_matched_ = false;
};

// Rust calls the fields of a tuple __0, __1 and so on.
PathStep as_written(PathStep step) {
  if (step.member.starts_with("__") && parse_integer(step.member.substr(2)))
    step.member.erase(0, 2);
  return step;
}

class Expander {
 public:
  Expander(Types& types, std::span<const std::string> except, std::size_t most)
      : types_(types), exclusions_(except.begin(), except.end()), most_(most) {}

  Expansion run(const PathCursor& variable, std::span<const PathStep> steps) {
    follow_path(variable, steps);
    for (const Exclusion& exclusion : exclusions_) {
      if (exclusion.was_matched() || result_.is_cut_short) continue;
      const std::vector<std::string_view> names(names_seen_.begin(), names_seen_.end());
      throw InputError(fmt::format("except has {}, which matches nothing; {}",
                                   quote(exclusion.text()),
                                   names.empty() ? "the path has no members, so remove it"
                                                 : suggest(exclusion.text(), names)));
    }
    return std::move(result_);
  }

 private:
  void follow_path(const PathCursor& cursor, std::span<const PathStep> rest) {
    if (rest.empty()) {
      // A lone number is one column, and a lone pointer is shown as its address.
      if (auto leaf = named_.empty() ? cursor.leaf() : std::nullopt) return add(cursor, *leaf);
      return visit(cursor);
    }
    const auto go_on = [&](const PathCursor& next) { follow_path(next, rest.subspan(1)); };
    if (rest[0].kind != StepKind::range) return descend(cursor, rest[0], false, go_on);
    if (!rest[0].last && cursor.capacity() == 0) {
      PathCursor(cursor).take({.kind = StepKind::index});
      throw InputError(
          fmt::format("{} ({}) does not say how long it is; give a range, as in [0..7]",
                      cursor.path(), type_name(cursor.declared_type())));
    }
    const std::uint32_t last = rest[0].last.value_or(cursor.capacity() - 1);
    PathCursor(cursor).take({.kind = StepKind::index, .index = last});
    for (std::uint32_t index = rest[0].index; index <= last && !is_full(); ++index) {
      descend(cursor, {.kind = StepKind::index, .index = index}, true, go_on);
    }
  }

  // Takes a step and calls `go_on` there, unless `except` leaves that out.
  void descend(PathCursor cursor, const PathStep& step, bool is_named, const auto& go_on) {
    if (is_named && is_excepted(step)) return;
    cursor.take(step);
    steps_.push_back(step);
    if (is_named) named_.push_back(as_written(step));
    go_on(cursor);
    if (is_named) named_.pop_back();
    steps_.pop_back();
  }

  void visit_part(const PathCursor& cursor, const PathStep& step) {
    descend(cursor, step, step.kind != StepKind::dereference,
            [&](const PathCursor& next) { visit(next); });
  }

  void visit(const PathCursor& cursor) {
    if (is_full()) return;
    if (!open_records_.empty() && is_private_to_agb(types_, cursor.type())) return;
    if (steps_.size() >= max_path_steps) return refuse(cursor, "is nested too deeply");
    if (cursor.type().flag(DW_AT_declaration)) {
      return refuse(cursor, "has a type that is only declared, in a file built without -g");
    }
    if (cursor.type().name().starts_with("MaybeUninit<")) {
      return refuse(cursor, "is raw storage, which may hold padding or addresses");
    }
    if (is_open(cursor.type())) return refuse(cursor, "holds its own type, so it has no end");
    const std::optional<Leaf> leaf = names_its_member(cursor) ? std::nullopt : cursor.leaf();
    if (leaf && leaf->is_address) return visit_pointer(cursor, *leaf);
    if (leaf) add(cursor, *leaf);
    // Each variant of a Rust enum has its own fields.
    if (leaf && !types_.tag_of(cursor.type())) return;
    open_records_.push_back(cursor.type());
    const std::vector<PathStep> parts = parts_of(cursor);
    if (!parts.empty() && parts.back().kind == StepKind::member && cursor.capacity() == 0) {
      visit_members(cursor, parts);
    } else {
      for (const PathStep& part : parts) visit_part(cursor, part);
    }
    open_records_.pop_back();
  }

  // The one member of a wrapper such as fixed_t or array is private, and adds nothing to a name.
  bool names_its_member(const PathCursor& cursor) {
    const std::vector<TypeMember>& members = types_.members(cursor.type());
    if (members.size() != 1 || scale_of(cursor.type())) return false;
    return !members[0].name.starts_with('_') || types_.tag_of(types_.bare(members[0].type).die);
  }

  bool is_open(const Die& type) const {
    return std::ranges::any_of(open_records_, [&](const Die& record) {
      return is_record(record) && record.id() == type.id();
    });
  }

  std::vector<PathStep> parts_of(const PathCursor& cursor) {
    if (names_its_member(cursor)) return {{.member = types_.members(cursor.type())[0].name}};
    if (cursor.is_optional() && types_.tag_of(cursor.type())) return parts_of_option(cursor);
    std::vector<std::uint32_t> indices(std::min<std::size_t>(cursor.capacity(), most_ + 1));
    std::iota(indices.begin(), indices.end(), 0);
    result_.is_cut_short |= cursor.capacity() > most_ && exclusions_.empty();
    return cursor.next_steps(indices);
  }

  // An Option's own column says None or Some, so a lone number in it needs another name.
  std::vector<PathStep> parts_of_option(PathCursor cursor) {
    if (cursor.type().name().starts_with("Option<&")) return {};
    const PathStep content{.kind = StepKind::dereference};
    cursor.take(content);
    return {cursor.leaf() && !names_its_member(cursor) ? PathStep{.member = "Some"} : content};
  }

  void visit_members(const PathCursor& cursor, std::span<const PathStep> parts) {
    std::vector<const TypeMember*> kept;
    for (const TypeMember& member : types_.members(cursor.type())) {
      const PathStep step{.member = member.name};
      if (std::ranges::count(parts, step) == 0 || is_excepted(step)) continue;
      // A reference is never null, and what it names is no part of this struct.
      const Die type = types_.bare(member.type).die;
      if (is_reference(type) || (is_rust_reference(type) && !is_rust_owner(type))) continue;
      const auto other = std::ranges::find_if(
          kept, [&](const TypeMember* each) { return overlap(*each, member); });
      if (other != kept.end()) {
        refuse_member(cursor, step,
                      fmt::format("shares its bytes with {} in a union, so either may hold padding "
                                  "or an address",
                                  (*other)->name));
      } else if (is_raw_storage(member)) {
        refuse_member(cursor, step, "is raw storage, which may hold padding or addresses");
      } else {
        visit_part(cursor, step);
      }
      kept.push_back(&member);
    }
  }

  bool overlap(const TypeMember& a, const TypeMember& b) {
    const auto first_bit = [](const TypeMember& one) { return 8 * one.offset + one.low_bit; };
    const auto end_bit = [&](const TypeMember& one) {
      return first_bit(one) + (one.bits != 0 ? one.bits : 8 * types_.size_of(one.type));
    };
    return !a.guard && first_bit(a) < end_bit(b) && first_bit(b) < end_bit(a);
  }

  // Pools and variants build their objects in such bytes.
  bool is_raw_storage(const TypeMember& member) {
    const Die type = types_.bare(member.type).die;
    return member.is_aligned && member.name.starts_with('_') && type.tag() == DW_TAG_array_type &&
           types_.size_of(type.type()) == 1;
  }

  void visit_pointer(const PathCursor& cursor, Leaf leaf) {
    const Die target = is_pointer(cursor.type()) ? types_.bare(cursor.type().type()).die : Die();
    const auto is_target = [&](const Die& record) {
      return is_record(record) && (record.id() == target.id() ||
                                   (!record.name().empty() && record.name() == target.name()));
    };
    if (std::ranges::any_of(open_records_, is_target)) {
      return refuse(cursor, "points at its own type, so the struct has no end");
    }
    leaf.format = {.kind = Format::Kind::enumeration, .enumerators = {{0, "null"}, {1, "set"}}};
    leaf.route.hides_address = true;
    add(cursor, leaf);
  }

  bool is_excepted(const PathStep& step) {
    if (exclusions_.empty()) return false;
    named_.push_back(as_written(step));
    bool is_match = false;
    for (Exclusion& exclusion : exclusions_) is_match |= exclusion.matches(named_);
    if (step.kind == StepKind::member) names_seen_.insert(except_name(suffix()));
    named_.pop_back();
    return is_match;
  }

  std::string suffix() const {
    std::string text;
    for (const PathStep& step : named_) {
      text += step.kind == StepKind::index ? fmt::format("[{}]", step.index) : "." + step.member;
    }
    return text;
  }

  // An array of empty structs gives no number, and must not take for ever.
  bool is_full() {
    result_.is_cut_short |= ++visits_ > 16 * most_;
    return result_.is_cut_short;
  }

  void add(const PathCursor& cursor, const Leaf& leaf) {
    result_.is_cut_short |= result_.numbers.size() == most_;
    if (!result_.is_cut_short) result_.numbers.push_back({suffix(), cursor.path(), steps_, leaf});
  }

  void refuse(const PathCursor& cursor, std::string_view why) {
    const std::string name = except_name(suffix());
    if (std::ranges::count(result_.obstacles, name, &Obstacle::name) > 0) return;
    result_.obstacles.push_back(
        {name, fmt::format("{} ({}) {}", cursor.path(), type_name(cursor.declared_type()), why)});
  }

  void refuse_member(const PathCursor& cursor, const PathStep& step, std::string_view why) {
    descend(cursor, step, true, [&](const PathCursor& member) { refuse(member, why); });
  }

  Types& types_;
  std::vector<Exclusion> exclusions_;
  std::size_t most_;
  std::vector<PathStep> steps_;  // from the variable to the cursor
  std::vector<PathStep> named_;  // those of them that a column's name shows
  std::vector<Die> open_records_;
  std::set<std::string> names_seen_;
  std::size_t visits_ = 0;
  Expansion result_;
};

}  // namespace

Expansion expand(Types& types, const PathCursor& variable, std::span<const PathStep> steps,
                 std::span<const std::string> except, std::size_t most) {
  return Expander(types, except, most).run(variable, steps);
}

std::string except_name(std::string_view suffix) {
  std::string name;
  for (std::string_view part : split(suffix, '.')) {
    part = part.substr(0, part.find('['));
    if (!part.empty()) name.append(name.empty() ? "" : ".").append(part);
  }
  return name;
}

}  // namespace framelock::symbols
