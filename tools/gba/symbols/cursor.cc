#include "tools/gba/symbols/cursor.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "tools/base/error.h"
#include "tools/base/text.h"
#include "tools/gba/symbols/rust_types.h"

namespace framelock::symbols {

PathCursor::PathCursor(Types& types, const Die& type, std::string path)
    : types_(&types), path_(std::move(path)) {
  set_type(type);
}

void PathCursor::set_type(const Die& type) {
  const BareType bare = types_->bare(type);
  declared_ = type;
  bare_ = bare.die;
  dimension_ = 0;
  is_const_ |= bare.is_const;
  is_volatile_ |= bare.is_volatile;
  if (const auto scale = scale_of(bare_)) scale_ = scale;
  if (is_record(bare_) && is_rust(bare_)) {
    route_.holders.push_back(
        {bare_.name(), pointers_followed(), route_.offset(), types_->size_of(bare_)});
  }
  if (is_reference(bare_) && wrappers_left_-- > 0) follow();
  open_rust_wrapper();
}

// The wrapper or the reference stays as the declared type.
void PathCursor::open_rust_wrapper() {
  const TypeMember* content = rust_content(*types_, bare_);
  if ((content == nullptr && !is_rust_reference(bare_)) || wrappers_left_-- <= 0) return;
  const Die wrapper = declared_;
  const bool is_owner = is_rust_owner(bare_);
  if (content != nullptr) enter(*content);
  // An Rc holds a raw pointer.
  if (content == nullptr || (is_owner && is_pointer(bare_))) follow();
  owners_followed_ += is_owner ? 1 : 0;
  declared_ = wrapper;
  was_opened_ = true;
}

void PathCursor::pass(Hop hop, std::uint32_t offset) {
  route_.advance(offset);
  hop.next = -offset;
  route_.hops.push_back(std::move(hop));
}

void PathCursor::enter(const TypeMember& member) {
  if (member.guard) pass(*member.guard, member.guard_offset);
  route_.advance(member.offset);
  route_.low_bit = member.low_bit;
  bitfield_bits_ = member.bits;
  if (member.name == "_handle" && bare_.name() == "sprite_ptr") {
    handle_target_ = types_->index().definition("sprites_manager_item", "bn::sprites_manager_item");
  }
  set_type(member.type);
}

void PathCursor::follow(std::uint32_t offset) {
  if (pointers_followed() == 0) route_.first_target_size = types_->size_of(bare_.type());
  pass({}, 0);
  route_.advance(offset);
  // A value that is const only through a pointer is not folded by the compiler.
  is_const_ = is_volatile_ = false;
  set_type(handle_target_ ? std::exchange(handle_target_, {}) : bare_.type());
  is_const_ = false;
}

bool PathCursor::unwrap() {
  const std::vector<TypeMember>& members = types_->members(bare_);
  if (members.size() != 1 || wrappers_left_-- <= 0) return false;
  enter(members.front());
  return true;
}

bool PathCursor::is_optional() const {
  return bare_.name().starts_with("optional<") || bare_.name().starts_with("Option<");
}

// Enters the content of a bn::optional, std::optional or Rust Option. An empty one reads as none.
bool PathCursor::open_optional() {
  if (!is_optional() || wrappers_left_-- <= 0) return false;
  if (const TypeMember* some = find_member(types_->members(bare_), "Some")) {
    enter(*some);
    return unwrap();
  }
  PathCursor inner = *this;
  while (inner.unwrap()) continue;
  const std::vector<TypeMember>& members = types_->members(inner.bare_);
  if (members.size() < 2) return false;
  const TypeMember& flag = members.back();
  if (flag.name != "_valid" && flag.name != "_M_engaged") return false;
  const Die content = bare_.first_child(DW_TAG_template_type_parameter).type();
  inner.pass({Hop::Kind::tag_not_among, 1, 0, {0}}, flag.offset);
  inner.route_.advance(members.front().offset);
  inner.set_type(content ? content : members.front().type);
  *this = inner;
  return true;
}

std::optional<PathCursor::List> PathCursor::as_list() const {
  if (const auto list = rust_list(*types_, bare_)) {
    return List{list->length, list->pointer, 0, list->element};
  }
  // These are the members of butano's vector and string.
  const std::vector<TypeMember>& members = types_->members(bare_);
  const TypeMember* length = find_member(members, "_size");
  const TypeMember* elements = find_member(members, "_data");
  if (length == nullptr || elements == nullptr || find_member(members, "_max_size") == nullptr ||
      !is_pointer(types_->bare(elements->type).die)) {
    return std::nullopt;
  }
  const auto capacity =
      bare_.first_child(DW_TAG_template_value_parameter).number(DW_AT_const_value);
  return List{*length, *elements, static_cast<std::uint32_t>(capacity.value_or(0))};
}

std::uint32_t PathCursor::capacity() const {
  PathCursor inner = *this;
  while (inner.open_optional() || inner.unwrap()) continue;
  if (const auto list = inner.as_list()) return list->capacity;
  return inner.bare_.tag() == DW_TAG_array_type ? lengths_of(inner.bare_)[inner.dimension_] : 0;
}

void PathCursor::take(const PathStep& step) {
  const bool had_arrow = std::exchange(has_arrow_, step.kind == PathStep::Kind::dereference);
  const bool was_opened = std::exchange(was_opened_, false);
  switch (step.kind) {
    case PathStep::Kind::member:
      // A path may still spell out the private field of a cell.
      was_opened_ =
          was_opened && step.member == "value" && !find_member(types_->members(bare_), "value");
      if (!was_opened_) take_member(step.member);
      if (had_arrow) path_.erase(0, 1);
      if (path_.starts_with('*')) path_ = fmt::format("({})", path_);
      path_ += (had_arrow ? "->" : ".") + step.member;
      break;
    case PathStep::Kind::index:
      take_index(step.index);
      if (path_.starts_with('*')) path_ = fmt::format("({})", path_);
      path_ += fmt::format("[{}]", step.index);
      break;
    case PathStep::Kind::dereference:
      if (!was_opened || is_optional() || is_pointer(bare_)) take_dereference();
      path_ = fmt::format("*{}", path_);
      break;
    case PathStep::Kind::range:
      throw InputError(fmt::format("only a watch takes several elements of {}; choose one", path_));
  }
}

void PathCursor::take_member(const std::string& name) {
  const std::string type = type_name(declared_);
  std::vector<std::string_view> names;
  for (;;) {
    const std::vector<TypeMember>& members = types_->members(bare_);
    if (const TypeMember* member = find_member(members, name)) return enter(*member);
    for (const TypeMember& member : members) names.push_back(member.name);
    if (is_pointer(bare_) && wrappers_left_-- > 0) {
      follow();
    } else if (!open_optional() && !unwrap()) {
      break;
    }
  }
  if (bare_.flag(DW_AT_declaration)) refuse_as_leaf();
  const auto clash =
      std::ranges::find_if(names, [&](std::string_view one) { return one.ends_with("::" + name); });
  const std::string advice = names.empty()          ? "end the path before it"
                             : clash != names.end() ? fmt::format("name its base, as in {}", *clash)
                                                    : suggest(name, names);
  throw InputError(fmt::format("{} ({}) has no member {}; {}", path_, type, quote(name), advice));
}

void PathCursor::take_index(std::uint32_t index) {
  const std::string type = type_name(declared_);
  while (open_optional() || unwrap()) continue;
  std::vector<std::uint32_t> lengths{0};
  if (const auto list = as_list()) {
    pass({Hop::Kind::length_above, types_->size_of(list->length.type), 0, {index}},
         list->length.offset);
    enter(list->elements);
    lengths = {list->capacity};
    handle_target_ = list->element;
    owners_followed_ += list->elements.name == "buf" ? 1 : 0;
  }
  route_.is_indexed = true;
  Die element = handle_target_ ? handle_target_ : bare_.type();
  if (bare_.tag() == DW_TAG_array_type) lengths = lengths_of(bare_);
  std::uint64_t stride = types_->size_of(element);
  if (stride == 0 || (bare_.tag() != DW_TAG_array_type && !is_pointer(bare_))) {
    throw InputError(fmt::format("{} ({}) is not an array; remove [{}]", path_, type, index));
  }
  const std::uint32_t length = lengths[dimension_];
  for (std::size_t i = dimension_ + 1; i < lengths.size(); ++i) stride *= lengths[i];
  constexpr std::uint64_t largest_region = 32 << 20;
  const std::uint64_t end =
      length != 0 ? length : largest_region / std::max<std::uint64_t>(stride, 1);
  if (index >= end) {
    throw InputError(fmt::format("index {} is out of range for {} ({}); use 0 to {}", index, path_,
                                 type, end - 1));
  }
  if (is_pointer(bare_)) return follow(static_cast<std::uint32_t>(index * stride));
  route_.advance(static_cast<std::uint32_t>(index * stride));
  is_in_table_ = true;
  if (++dimension_ == lengths.size()) set_type(element);
}

void PathCursor::take_dereference() {
  const std::string type = type_name(declared_);
  while (!is_pointer(bare_)) {
    if (open_optional()) return;
    if (unwrap()) continue;
    throw InputError(fmt::format("{} ({}) is not a pointer; reach a member with '.'", path_, type));
  }
  follow();
}

ByteSpan Leaf::bytes_in_variable() const {
  std::uint32_t at = route.start;
  std::uint32_t low = at;
  std::uint32_t high = at;
  for (const Hop& hop : route.hops) {
    low = std::min(low, at);
    high = std::max(high, at + hop.size);
    if (hop.kind == Hop::Kind::follow) return {low, high - low};
    at += hop.next;
  }
  low = std::min(low, at);
  return {low, std::max(high, at + route.size) - low};
}

Leaf PathCursor::make_leaf(Format format) const {
  Leaf leaf{std::move(format), route_};
  if (bitfield_bits_ != 0) leaf.format.bits = bitfield_bits_;
  leaf.format.scale = scale_.value_or(1);
  leaf.route.size = (route_.low_bit + leaf.format.bits + 7) / 8;
  leaf.is_const = is_const_ && !is_volatile_;
  leaf.is_volatile = is_volatile_;
  leaf.is_in_table = is_in_table_;
  leaf.is_address = is_pointer(bare_);
  return leaf;
}

Leaf PathCursor::variant_leaf(const TypeMember& tag) const {
  const std::vector<TypeMember>& variants = types_->members(bare_);
  Leaf leaf = make_leaf({Format::Kind::enumeration, 8 * variants.front().guard->size});
  leaf.route.advance(tag.offset);
  std::vector<Enumerator>& names = leaf.format.enumerators;
  const TypeMember* untagged = nullptr;
  for (const TypeMember& variant : variants) {
    if (variant.guard->kind == Hop::Kind::tag_among) {
      names.push_back({static_cast<std::int64_t>(variant.guard->tags.front()), variant.name});
    } else {
      untagged = &variant;
    }
  }
  if (untagged != nullptr) {
    std::int64_t unused = 0;
    while (std::ranges::count(names, unused, &Enumerator::raw) > 0) ++unused;
    names.push_back({unused, untagged->name});
    leaf.route.last_name_is_default = true;
  }
  return leaf;
}

std::optional<Leaf> PathCursor::leaf() const {
  PathCursor inner = *this;
  std::optional<Leaf> leaf;
  do {
    if (const auto tag = types_->tag_of(inner.bare_)) {
      leaf = inner.variant_leaf(*tag);
    } else if (auto format = types_->format_of(inner.bare_); format && !is_record(inner.bare_)) {
      leaf = inner.make_leaf(std::move(*format));
    }
  } while (!leaf && (inner.open_optional() || inner.unwrap()));
  if (!leaf || leaf->route.size > 8) return std::nullopt;
  leaf->type = type_name(declared_);
  return leaf;
}

std::vector<PathStep> PathCursor::next_steps(std::span<const std::uint32_t> indices) const {
  const PathStep dereference{.kind = PathStep::Kind::dereference};
  PathCursor inner = *this;
  if (inner.open_optional()) return {dereference};
  while (!inner.is_optional() && inner.unwrap()) continue;
  if (is_pointer(inner.bare_)) return {dereference};
  std::vector<PathStep> steps;
  const auto list = inner.as_list();
  if (list) steps.push_back({.member = list->length.name});
  if (list || inner.bare_.tag() == DW_TAG_array_type) {
    const Die element = list ? list->element : inner.bare_.type();
    if ((element || !list) && types_->size_of(element) == 0) return steps;
    const std::uint32_t length = list && list->element ? UINT32_MAX : inner.capacity();
    for (const std::uint32_t index : indices) {
      if (index < length) steps.push_back({PathStep::Kind::index, "", index});
    }
    return steps;
  }
  for (const TypeMember& member : types_->members(bare_)) steps.push_back({.member = member.name});
  return steps;
}

void PathCursor::refuse_as_leaf() const {
  const std::string subject = fmt::format("{} ({})", path_, type_name(declared_));
  if (bare_.flag(DW_AT_declaration)) {
    throw InputError(subject +
                     " has a type that is only declared; compile the file that defines it with -g");
  }
  if (bare_.tag() == DW_TAG_array_type) {
    throw InputError(subject + " is an array; choose an element, as in [0]");
  }
  PathCursor inner = *this;
  while (inner.open_optional() || inner.unwrap()) continue;
  if (inner.bare_.tag() == DW_TAG_array_type) inner.refuse_as_leaf();
  const std::vector<std::string_view> names = element_names(types_->members(inner.bare_));
  if (names.empty()) {
    throw InputError(subject + " is not a number; give a symbol or an address, and a type");
  }
  throw InputError(fmt::format("{} is not one number; add one of its members: {}", subject,
                               fmt::join(names, ", ")));
}

}  // namespace framelock::symbols
