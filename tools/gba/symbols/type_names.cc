#include <fmt/core.h>

#include <cmath>

#include "tools/base/text.h"
#include "tools/gba/symbols/types.h"

namespace framelock::symbols {
namespace {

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
