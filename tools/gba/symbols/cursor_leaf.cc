#include <fmt/format.h>

#include <algorithm>

#include "tools/base/error.h"
#include "tools/gba/symbols/cursor.h"

namespace framelock::symbols {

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
  (leaf.route.hops.empty() ? leaf.route.start : leaf.route.hops.back().next) += tag.offset;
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

std::vector<PathStep> PathCursor::ways_on(std::span<const std::uint32_t> indices) const {
  const PathStep dereference{.kind = PathStep::Kind::dereference};
  PathCursor inner = *this;
  if (inner.open_optional()) return {dereference};
  while (!inner.is_optional() && inner.unwrap()) continue;
  if (is_pointer(inner.bare_)) return {dereference};
  std::vector<PathStep> steps;
  if (inner.bare_.tag() == DW_TAG_array_type) {
    if (types_->size_of(inner.bare_.type()) == 0) return steps;
    const std::uint32_t length = lengths_of(inner.bare_)[inner.dimension_];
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
  std::vector<std::string_view> names;
  for (const TypeMember& member : types_->members(inner.bare_)) names.push_back(member.name);
  if (names.empty()) {
    throw InputError(subject + " is not a number; give a symbol or an address, and a type");
  }
  throw InputError(fmt::format("{} is not one number; add one of its members: {}", subject,
                               fmt::join(names, ", ")));
}

}  // namespace framelock::symbols
