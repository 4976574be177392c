#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "tools/gba/symbols/access_path.h"
#include "tools/gba/symbols/debug_index.h"
#include "tools/gba/symbols/format.h"

namespace framelock::symbols {

// A data member, or a variant of a Rust enum.
struct TypeMember {
  std::string name;  // "Base::x" where another x hides it or clashes with it
  Die type;
  std::uint32_t offset = 0;
  std::uint32_t low_bit = 0;
  std::uint32_t bits = 0;    // 0 unless it is a bitfield
  std::optional<Hop> guard;  // of a variant
  std::uint32_t guard_offset = 0;
  bool is_aligned = false;  // by alignas
};

// Returns null if there is none. A field of a Rust tuple is also found by its number alone.
const TypeMember* find_member(std::span<const TypeMember> members, std::string_view name);

// A type without its typedefs and qualifiers.
struct BareType {
  Die die;
  bool is_const = false;
  bool is_volatile = false;
};

bool is_record(const Die& bare);
bool is_reference(const Die& bare);
bool is_pointer(const Die& bare);  // or reference

// Returns an array's lengths, outermost first, with 0 for one that is not stated.
std::vector<std::uint32_t> lengths_of(const Die& array);

std::string type_name(const Die& type);

// Returns 4096 for butano's fixed_t<12>, 256 for agb's Num<i32, 8>, and nothing for other types.
std::optional<double> scale_of(const Die& bare);

// The layouts of types, each worked out once.
class Types {
 public:
  explicit Types(const DebugIndex& index) : index_(index) {}

  const DebugIndex& index() const { return index_; }
  BareType bare(Die type);
  std::uint32_t size_of(const Die& type);

  // Includes the members of bases and anonymous unions, and leaves out those that hold nothing.
  const std::vector<TypeMember>& members(const Die& record);

  // Returns nothing unless the type is a number, an enum or a pointer.
  std::optional<Format> format_of(const Die& bare_type);

  // Returns the member that says which variant a Rust enum holds.
  std::optional<TypeMember> tag_of(const Die& record);

 private:
  TypeMember read_member(const Die& die);
  std::vector<TypeMember> read_members(const Die& record);
  std::vector<TypeMember> read_variants(const Die& record, const Die& part);
  Format enum_format(const Die& type, Format format);

  const DebugIndex& index_;
  std::unordered_map<const void*, std::vector<TypeMember>> members_;
  std::unordered_map<const void*, Die> completed_;
};

}  // namespace framelock::symbols
