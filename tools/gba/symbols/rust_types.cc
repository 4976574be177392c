#include "tools/gba/symbols/rust_types.h"

#include <algorithm>
#include <array>

namespace framelock::symbols {
namespace {

bool is_standard(const Types& types, const Die& type) {
  if (!is_record(type) || !is_rust(type)) return false;
  const std::string name = types.index().qualified_name(type);
  return name.starts_with("core::") || name.starts_with("alloc::");
}

std::string_view without_arguments(const Die& type) {
  return type.name().substr(0, type.name().find('<'));
}

// The structs between a Vec and its pointer change from one release of Rust to the next.
std::optional<TypeMember> pointer_in_buffer(Types& types, TypeMember member) {
  for (const std::string_view name : {"inner", "ptr", "pointer", "pointer"}) {
    if (const TypeMember* inner = find_member(types.members(types.bare(member.type).die), name)) {
      member.type = inner->type;
      member.offset += inner->offset;
    }
  }
  return is_pointer(types.bare(member.type).die) ? std::optional(member) : std::nullopt;
}

}  // namespace

const TypeMember* rust_content(Types& types, const Die& bare) {
  if (!is_standard(types, bare)) return nullptr;
  const std::string_view name = without_arguments(bare);
  if (name == "RefCell" || name == "RcInner" || name == "RcBox") {
    return find_member(types.members(bare), "value");
  }
  constexpr std::array<std::string_view, 9> wrappers{"Cell",    "ManuallyDrop",   "MaybeDangling",
                                                     "NonNull", "OnceCell",       "Rc",
                                                     "String",  "SyncUnsafeCell", "UnsafeCell"};
  const std::vector<TypeMember>& members = types.members(bare);
  return members.size() == 1 && std::ranges::count(wrappers, name) > 0 ? members.data() : nullptr;
}

bool is_rust_reference(const Die& bare) {
  return is_pointer(bare) && (bare.name().starts_with('&') || is_rust_owner(bare));
}

bool is_rust_owner(const Die& bare) {
  return bare.name().starts_with("alloc::boxed::Box<") ||
         (without_arguments(bare) == "Rc" && is_rust(bare));
}

bool is_private_to_agb(const Types& types, const Die& bare) {
  if (!is_record(bare) || !is_rust(bare)) return false;
  const std::string name = types.index().qualified_name(bare);
  return name.starts_with("agb::") && !name.starts_with("agb::rng::") &&
         !name.starts_with("agb::fixnum::");
}

std::optional<RustList> rust_list(Types& types, const Die& bare) {
  const TypeMember* length = find_member(types.members(bare), "len");
  if (length == nullptr || !is_rust(bare)) return std::nullopt;
  if (const TypeMember* pointer = find_member(types.members(bare), "data_ptr")) {
    return RustList{*length, *pointer, pointer->type.type()};
  }
  const TypeMember* buffer = find_member(types.members(bare), "buf");
  if (buffer == nullptr || without_arguments(bare) != "Vec") return std::nullopt;
  const std::optional<TypeMember> pointer = pointer_in_buffer(types, *buffer);
  if (!pointer) return std::nullopt;
  return RustList{*length, *pointer, bare.first_child(DW_TAG_template_type_parameter).type()};
}

}  // namespace framelock::symbols
