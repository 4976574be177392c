#pragma once

#include <cstdint>
#include <map>
#include <set>
#include <tuple>
#include <vector>

#include "tools/gba/symbols/data_flow.h"
#include "tools/gba/symbols/debug_index.h"
#include "tools/gba/symbols/place.h"

namespace framelock::symbols {

// Some memory as one function sees it, at the made-up addresses of its symbolic DataFlow.
struct Object {
  const Symbol* function = nullptr;
  std::uint32_t address = 0;
  std::uint32_t size = 0;

  bool holds(std::uint32_t pointer) const { return pointer - address < size; }
};

// What one instruction does to an object, or has a callee do.
struct ObjectUse {
  // After an escape, a call may use the object without being given it. black_box makes it escape,
  // and counts as reading it, or as changing it if it takes a `&mut`.
  enum class Kind { load, store, escape, black_box, mutable_black_box };

  Kind kind = Kind::load;
  ByteSpan bytes = {};
  bool is_exact = true;  // false if an index is added
  bool is_by_callee = false;
  bool is_update = false;  // a store of a value that was computed from the same bytes

  auto key() const {
    return std::tuple(kind, bytes.offset, bytes.size, is_exact, is_by_callee, is_update);
  }
  bool operator<(const ObjectUse& other) const { return key() < other.key(); }
};

// Finds the uses of objects in a program's instructions. It is for one thread at a time.
class ObjectUses {
 public:
  using ByInstruction = std::map<std::uint32_t, std::set<ObjectUse>>;

  ObjectUses(const ElfImage& image, const DebugIndex& index);

  const DataFlow& flow_of(const Symbol& function);
  const ByInstruction& of(const Object& object);

  // Returns the object as `callee` sees it, once for each argument of the call that points into it.
  std::vector<Object> passed_to(const Symbol& callee, const Object& object, std::uint32_t call);

  // Returns whether the function only does arithmetic or copies its arguments, as libgcc's do.
  bool is_compiler_routine(std::uint32_t entry) const;

  bool is_in_black_box(std::uint32_t pc) const { return any_contains(black_boxes_, pc); }

 private:
  void add_own(const Object& object, ByInstruction& uses);
  void add_call(const Object& object, std::uint32_t call, const Symbol& callee,
                ByInstruction& uses);

  const ElfImage& image_;
  Addresses never_return_;
  std::vector<CodeRange> black_boxes_;
  std::vector<CodeRange> mutable_black_boxes_;
  std::map<const Symbol*, DataFlow> flows_;
  std::map<std::tuple<const Symbol*, std::uint32_t, std::uint32_t>, ByInstruction> uses_;
};

}  // namespace framelock::symbols
