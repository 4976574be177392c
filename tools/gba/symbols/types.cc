#include "tools/gba/symbols/types.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "tools/base/text.h"

namespace framelock::symbols {
namespace {

constexpr int max_type_links = 64;  // damaged DWARF may loop

std::uint32_t count_of(const Die& die, unsigned attribute) {
  return static_cast<std::uint32_t>(die.number(attribute).value_or(0));
}

// Returns nothing for a virtual base, whose offset is only known at run time.
std::optional<std::uint32_t> member_offset(const Die& member) {
  if (!member.has_own(DW_AT_data_member_location)) return 0;
  if (const auto offset = member.number(DW_AT_data_member_location)) return *offset;
  const std::vector<Expression> places = member.own_expressions(DW_AT_data_member_location);
  if (places.size() != 1 || places[0].ops.size() != 1) return std::nullopt;
  return places[0].ops[0].number;
}

std::string spell_type(const Die& type, int depth_left) {
  if (!type) return "void";
  if (!type.name().empty()) return std::string(type.name());
  if (depth_left == 0) return "...";
  std::string inner = spell_type(type.type(), depth_left - 1);
  switch (type.tag()) {
    case DW_TAG_pointer_type: return inner + "*";
    case DW_TAG_reference_type: return inner + "&";
    case DW_TAG_rvalue_reference_type: return inner + "&&";
    case DW_TAG_const_type:
      if (inner.ends_with('*')) return inner + " const";
      return inner.starts_with("const ") ? inner : "const " + inner;
    case DW_TAG_volatile_type:
    case DW_TAG_restrict_type:
    case DW_TAG_atomic_type: return inner;
    case DW_TAG_array_type:
      for (const std::uint32_t length : lengths_of(type)) inner += fmt::format("[{}]", length);
      return inner;
    case DW_TAG_enumeration_type: return "enum";
    case DW_TAG_union_type: return "union";
    case DW_TAG_subroutine_type: return "function";
    case DW_TAG_ptr_to_member_type: return "pointer to member";
    default: return "struct";
  }
}

}  // namespace

const TypeMember* find_member(std::span<const TypeMember> members, std::string_view name) {
  const auto found = std::ranges::find_if(members, [&](const TypeMember& one) {
    return one.name == name || (one.name.starts_with("__") && one.name.substr(2) == name);
  });
  return found == members.end() ? nullptr : &*found;
}

bool is_record(const Die& bare) {
  const int tag = bare.tag();
  return tag == DW_TAG_structure_type || tag == DW_TAG_class_type || tag == DW_TAG_union_type;
}

bool is_reference(const Die& bare) {
  return bare.tag() == DW_TAG_reference_type || bare.tag() == DW_TAG_rvalue_reference_type;
}

bool is_pointer(const Die& bare) { return bare.tag() == DW_TAG_pointer_type || is_reference(bare); }

std::vector<std::uint32_t> lengths_of(const Die& array) {
  std::vector<std::uint32_t> lengths;
  for (const Die& range : array.children()) {
    const auto last = range.number(DW_AT_upper_bound);
    lengths.push_back(last ? static_cast<std::uint32_t>(*last) + 1 : count_of(range, DW_AT_count));
  }
  if (lengths.empty()) lengths.push_back(0);
  return lengths;
}

BareType Types::bare(Die type) {
  BareType result;
  for (int link = 0; link < max_type_links; ++link, type = type.type()) {
    const int tag = type.tag();
    if (tag == DW_TAG_const_type) {
      result.is_const = true;
    } else if (tag == DW_TAG_volatile_type || tag == DW_TAG_atomic_type) {
      result.is_volatile = true;
    } else if (tag != DW_TAG_typedef && tag != DW_TAG_restrict_type) {
      const auto [entry, is_new] = completed_.try_emplace(type.id());
      if (is_new) entry->second = index_.completed(type);
      result.die = entry->second;
      break;
    }
  }
  return result;
}

std::uint32_t Types::size_of(const Die& type) {
  std::uint32_t count = 1;
  Die die = bare(type).die;
  for (int link = 0; link < max_type_links && die.tag() == DW_TAG_array_type; ++link) {
    for (const std::uint32_t length : lengths_of(die)) count *= length;
    die = bare(die.type()).die;
  }
  if (is_pointer(die)) return count * 4;
  if (die.tag() == DW_TAG_enumeration_type && !die.number(DW_AT_byte_size))
    die = bare(die.type()).die;
  return count * count_of(die, DW_AT_byte_size);
}

TypeMember Types::read_member(const Die& die) {
  TypeMember member{std::string(die.name()), die.type(), member_offset(die).value_or(0)};
  member.bits = count_of(die, DW_AT_bit_size);
  member.is_aligned = die.has_own(DW_AT_alignment);
  if (member.bits == 0) return member;
  std::uint32_t position = 8 * member.offset + count_of(die, DW_AT_data_bit_offset);
  if (die.has_own(DW_AT_bit_offset)) {
    // DWARF 4 counts from the most significant bit of the storage unit.
    const std::uint32_t unit = count_of(die, DW_AT_byte_size);
    position += 8 * (unit != 0 ? unit : size_of(member.type));
    position -= count_of(die, DW_AT_bit_offset) + member.bits;
  }
  member.offset = position / 8;
  member.low_bit = position % 8;
  return member;
}

const std::vector<TypeMember>& Types::members(const Die& record) {
  const auto [entry, is_new] = members_.try_emplace(record.id());
  std::vector<TypeMember>& kept = entry->second;
  if (is_new && is_record(record)) {
    const Die part = record.first_child(DW_TAG_variant_part);
    kept = part ? read_variants(record, part) : read_members(record);
  }
  return kept;
}

std::vector<TypeMember> Types::read_members(const Die& record) {
  std::vector<TypeMember> found;
  std::vector<std::string_view> bases;  // for each of `found`
  for (const Die& child : record.children()) {
    const bool is_base = child.tag() == DW_TAG_inheritance;
    if (!is_base && child.tag() != DW_TAG_member) continue;
    if (child.flag(DW_AT_declaration) || child.name().starts_with("_vptr")) continue;
    if (!member_offset(child)) continue;
    const TypeMember member = read_member(child);
    const Die type = bare(member.type).die;
    if (member.name.empty()) {
      for (TypeMember inner : members(type)) {
        inner.offset += member.offset;
        found.push_back(std::move(inner));
      }
    } else if (!is_record(type) || size_of(type) > 1 || type.flag(DW_AT_declaration) ||
               !members(type).empty()) {
      found.push_back(member);
    }
    bases.resize(found.size(), is_base ? type.name() : "");
  }
  // Rust's own name for the length of a slice is len.
  if (found.size() == 2 && found[0].name == "data_ptr" && is_rust(record)) found[1].name = "len";
  std::vector<TypeMember> named = found;
  for (std::size_t i = 0; i < found.size(); ++i) {
    if (!bases[i].empty() && std::ranges::count(found, found[i].name, &TypeMember::name) > 1) {
      named[i].name.insert(0, std::string(bases[i]) + "::");
    }
  }
  return named;
}

std::optional<TypeMember> Types::tag_of(const Die& record) {
  const std::vector<TypeMember>& variants = members(record);
  if (variants.empty() || !variants.front().guard) return std::nullopt;
  return read_member(record.first_child(DW_TAG_variant_part).reference(DW_AT_discr));
}

std::vector<TypeMember> Types::read_variants(const Die& record, const Die& part) {
  const Die tag_die = part.reference(DW_AT_discr);
  const TypeMember tag = read_member(tag_die);
  const std::uint32_t tag_size = std::clamp(size_of(tag.type), 1U, 8U);
  std::vector<TypeMember> variants;
  std::vector<std::uint64_t> tags;
  for (const Die& variant : part.children()) {
    if (variant.tag() != DW_TAG_variant || variant.children().empty()) continue;
    TypeMember& member = variants.emplace_back(read_member(variant.children().front()));
    if (!tag_die || size_of(record) == 0) continue;
    member.guard_offset = tag.offset;
    member.guard = Hop{Hop::Kind::tag_not_among, tag_size};
    if (const auto number = variant.number(DW_AT_discr_value)) {
      tags.push_back(Format{.bits = 8 * tag_size}.raw_of_bytes(*number));
      member.guard = Hop{Hop::Kind::tag_among, tag_size, 0, {tags.back()}};
    }
  }
  for (TypeMember& member : variants) {
    if (member.guard && member.guard->tags.empty()) member.guard->tags = tags;
  }
  return variants;
}

Format Types::enum_format(const Die& type, Format format) {
  format.kind = Format::Kind::enumeration;
  const Die encoded = type.has_own(DW_AT_encoding) ? type : bare(type.type()).die;
  const std::uint32_t encoding = count_of(encoded, DW_AT_encoding);
  format.is_signed = encoding == DW_ATE_signed || encoding == DW_ATE_signed_char;
  for (const Die& child : type.children()) {
    const auto number = child.number(DW_AT_const_value);
    if (child.tag() != DW_TAG_enumerator || !number) continue;
    if (encoding == 0 && *number < 0) format.is_signed = true;
    format.enumerators.push_back({format.raw_of_bytes(*number), std::string(child.name())});
  }
  return format;
}

std::optional<Format> Types::format_of(const Die& bare_type) {
  if (is_pointer(bare_type)) return Format{};
  const std::uint32_t size = size_of(bare_type);
  if (size == 0 || size > 8) return std::nullopt;
  Format format{.bits = 8 * size};
  if (bare_type.tag() == DW_TAG_enumeration_type) return enum_format(bare_type, format);
  if (bare_type.tag() != DW_TAG_base_type) return std::nullopt;
  switch (count_of(bare_type, DW_AT_encoding)) {
    case DW_ATE_boolean: format.kind = Format::Kind::boolean; return format;
    case DW_ATE_float:
      format.kind = Format::Kind::floating;
      return size == 4 || size == 8 ? std::optional(format) : std::nullopt;
    case DW_ATE_signed:
    case DW_ATE_signed_char: format.is_signed = true; return format;
    case DW_ATE_unsigned:
    case DW_ATE_unsigned_char:
    case DW_ATE_UTF: return format;
    default: return std::nullopt;
  }
}

std::string type_name(const Die& type) { return spell_type(type, 16); }

std::optional<double> scale_of(const Die& bare) {
  std::string_view name = bare.name();
  if (!(name.starts_with("fixed_t<") || name.starts_with("Num<")) || !name.ends_with('>'))
    return {};
  name.remove_suffix(1);
  const auto bits = parse_integer(name.substr(name.find_last_of("<, ") + 1));
  if (!bits || *bits < 0 || *bits > 63) return std::nullopt;
  return std::exp2(*bits);
}

}  // namespace framelock::symbols
