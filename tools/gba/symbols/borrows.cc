#include "tools/gba/symbols/borrows.h"

namespace framelock::symbols {
namespace {

std::string_view borrowed_type(const Die& parameter) {
  const Die type = parameter.type();
  const bool is_borrow =
      parameter.tag() == DW_TAG_formal_parameter && type.name().starts_with("&mut ");
  return is_borrow ? type.type().name() : "";
}

void add_borrows(const Die& scope, std::map<std::string_view, std::vector<CodeRange>>& code) {
  for (const Die& child : scope.children()) {
    add_borrows(child, code);
    if (child.tag() != DW_TAG_inlined_subroutine) continue;
    for (const Die& parameter : child.reference(DW_AT_abstract_origin).children()) {
      const std::string_view type = borrowed_type(parameter);
      if (type.empty()) continue;
      for (const CodeRange& range : child.ranges()) code[type].push_back(range);
    }
  }
}

}  // namespace

bool Borrows::is_borrowed(const Symbol& function, std::uint32_t pc, std::string_view type) {
  const auto [entry, is_new] = code_by_type_.try_emplace(&function);
  if (is_new) {
    const std::vector<Die> bodies = file_.code().bodies_at(function.address);
    if (!bodies.empty()) add_borrows(bodies.front(), entry->second);
  }
  return any_contains(entry->second[type], pc);
}

std::string_view Borrows::borrowed_by(const Symbol& function) {
  const auto [entry, is_new] = first_parameters_.try_emplace(&function);
  const std::vector<Die> bodies =
      is_new ? file_.code().bodies_at(function.address) : std::vector<Die>();
  if (!bodies.empty())
    entry->second = borrowed_type(bodies.front().first_child(DW_TAG_formal_parameter));
  return entry->second;
}

}  // namespace framelock::symbols
