#include "tools/gba/symbols/debug_index.h"

#include "tools/gba/symbols/names.h"
#include "tools/gba/symbols/rust_names.h"

namespace framelock::symbols {
namespace {

constexpr int max_scope_depth = 200;

}  // namespace

DebugIndex::DebugIndex(Dwarf* dwarf) {
  for (const Die& unit : units_of(dwarf)) add_children(unit, {}, {}, 0);
}

void DebugIndex::add_children(const Die& parent, const Die& scope, const Instance& around,
                              int depth) {
  if (depth > max_scope_depth) return;
  for (const Die& child : parent.children()) add(child, scope, around, depth + 1);
}

void DebugIndex::add(const Die& die, const Die& scope, Instance around, int depth) {
  const int tag = die.tag();
  around.die = die;
  switch (tag) {
    case DW_TAG_member:
      // Before DWARF 5, a class's static is declared as a member.
      if (!die.has_own(DW_AT_declaration)) return;
      [[fallthrough]];
    case DW_TAG_variable:
    case DW_TAG_formal_parameter:
      if (die.name().empty() || (die.name() == "this" && scope.has_own(DW_AT_declaration))) return;
      variables_[die.name()].push_back(around);
      break;
    case DW_TAG_subprogram:
    case DW_TAG_inlined_subroutine:
      // A discarded function's inlined calls can seem to have addresses.
      if (die.ranges().empty() || (tag != DW_TAG_subprogram && !around.function)) {
        around = {.die = die};
      } else {
        around = {die, die, die, tag == DW_TAG_subprogram ? die : around.function};
      }
      if (around.body || !die.has_own(DW_AT_declaration)) functions_[die.name()].push_back(around);
      add_children(die, die, around, depth);
      break;
    case DW_TAG_lexical_block:
      if (die.has_own(DW_AT_low_pc) || die.has_own(DW_AT_ranges)) {
        around.block = around.body && !die.ranges().empty() ? die : Die();
      }
      add_children(die, scope, around, depth);
      return;
    case DW_TAG_structure_type:
    case DW_TAG_class_type:
    case DW_TAG_union_type:
      if (!die.has_own(DW_AT_declaration)) definitions_.emplace(die.name(), die);
      [[fallthrough]];
    case DW_TAG_namespace: add_children(die, die, {}, depth); break;
    default: return;
  }
  if (scope && !die.has_own(DW_AT_abstract_origin)) scopes_.emplace(die.id(), scope);
}

Die DebugIndex::scope_of(const Die& die) const {
  const auto found = scopes_.find(die.declaration().id());
  return found == scopes_.end() ? Die() : found->second;
}

std::string DebugIndex::qualified_name(const Die& die) const {
  std::string name(die.name());
  Die inner = die;
  for (int depth = 0; depth < max_scope_depth; ++depth) {
    const Die scope = scope_of(inner);
    if (!scope) break;
    const std::string_view part = scope.name();
    if (part.starts_with("{impl#") && inner.tag() == DW_TAG_subprogram) {
      // Only a trait method's symbol names its type.
      const std::string method = plain_name(inner.text(DW_AT_linkage_name));
      if (const auto end = method.rfind("::"); end != std::string::npos) {
        return method.substr(0, end + 2) + name;
      }
    }
    // What a closure captures must not pass for the local itself.
    if (part.starts_with("{closure#")) name.insert(0, "closure::");
    // No source spells an anonymous namespace, or Rust's {impl#0}.
    if (!part.empty() && !part.starts_with('{')) name.insert(0, std::string(part) + "::");
    inner = scope;
  }
  return with_plain_main(std::move(name));
}

Die DebugIndex::completed(const Die& type) const {
  if (type.has_own(DW_AT_signature)) return type.reference(DW_AT_signature);
  if (!type.has_own(DW_AT_declaration) || type.name().empty()) return type;
  const Die found = definition(type.name(), qualified_name(type));
  return found ? found : type;
}

Die DebugIndex::definition(std::string_view own_name, std::string_view qualified) const {
  Die found;
  for (auto [at, end] = definitions_.equal_range(own_name); at != end; ++at) {
    const Die& other = at->second;
    if (qualified_name(other) != qualified) continue;
    // C lets two files give one name to different structs.
    if (found && found.line() != other.line()) return {};
    found = other;
  }
  return found;
}

}  // namespace framelock::symbols
