#include "tools/gba/symbols/object_uses.h"

#include <algorithm>

namespace framelock::symbols {
namespace {

using UseKind = ObjectUse::Kind;

// The program's code and constants, with no console.
class ImageMemory final : public Target {
 public:
  explicit ImageMemory(const ElfImage& image) : image_(image) {}

  std::uint32_t read(std::uint32_t address, std::uint32_t size) const override {
    return image_.word_at(address) & UINT32_MAX >> 8 * (4 - size);
  }
  Registers registers() const override { return {}; }

 private:
  const ElfImage& image_;
};

// The compiler knows exactly which bytes these routines use. The name may be a linker's thunk.
struct MemoryRoutine {
  bool has_source = false;
  std::uint32_t size_register = 2;

  static std::optional<MemoryRoutine> named(std::string_view name) {
    const auto has = [&](std::string_view part) { return name.find(part) != name.npos; };
    if (has("__aeabi_memset") || has("__aeabi_memclr")) return MemoryRoutine{false, 1};
    if (has("memcpy") || has("memmove")) return MemoryRoutine{true};
    return name.ends_with("memset") ? std::optional(MemoryRoutine{}) : std::nullopt;
  }
};

// Gives `use` the bytes of the object that it covers. A copy of a larger struct may begin before
// it.
void add_access(const Object& object, ObjectUse use, std::uint32_t address, std::uint32_t size,
                std::set<ObjectUse>& uses) {
  const std::uint64_t low = std::max(address, object.address);
  const std::uint64_t high =
      std::min(std::uint64_t{address} + size, std::uint64_t{object.address} + object.size);
  if (low >= high) return;
  use.bytes = {static_cast<std::uint32_t>(low - object.address),
               static_cast<std::uint32_t>(high - low)};
  uses.insert(use);
}

}  // namespace

ObjectUses::ObjectUses(const ElfImage& image, const DebugIndex& index) : image_(image) {
  for (const auto& [name, instances] : index.functions()) {
    for (const Instance& instance : instances) {
      const Die& die = instance.die;
      const bool never_returns = die.tag() == DW_TAG_subprogram && die.flag(DW_AT_noreturn);
      for (const CodeRange& range : die.ranges()) {
        if (never_returns) never_return_.insert(range.low);
        if (name.starts_with("black_box<")) black_boxes_.push_back(range);
        if (name.starts_with("black_box<&mut ")) mutable_black_boxes_.push_back(range);
      }
    }
  }
}

const DataFlow& ObjectUses::flow_of(const Symbol& function) {
  if (const auto known = flows_.find(&function); known != flows_.end()) return known->second;
  const auto returns = [&](std::uint32_t callee) { return !never_return_.contains(callee); };
  return flows_
      .emplace(&function, DataFlow::symbolic(image_, ImageMemory(image_), function, returns))
      .first->second;
}

const ObjectUses::ByInstruction& ObjectUses::of(const Object& object) {
  // A function that calls itself finds its own entry still empty.
  const auto [entry, is_new] = uses_.try_emplace({object.function, object.address, object.size});
  if (!is_new) return entry->second;
  ByInstruction uses;
  add_own(object, uses);
  for (const auto& [call, destination] : flow_of(*object.function).calls) {
    const Symbol* callee = image_.function_symbol_at(destination);
    if (callee != nullptr) add_call(object, call, *callee, uses);
  }
  std::erase_if(uses, [](const auto& some) { return some.second.empty(); });
  return entry->second = std::move(uses);
}

std::vector<Object> ObjectUses::passed_to(const Symbol& callee, const Object& object,
                                          std::uint32_t call) {
  const DataFlow::Values& before = flow_of(*object.function).values_before.at(call);
  std::vector<Object> views;
  for (std::uint32_t number = 0; number < argument_registers; ++number) {
    const std::uint32_t pointer = before.r[number].number;
    if (!object.holds(pointer)) continue;
    views.push_back({&callee, symbolic_argument(number) - (pointer - object.address), object.size});
  }
  return views;
}

bool ObjectUses::is_compiler_routine(std::uint32_t entry) const {
  const Symbol* function = image_.function_symbol_at(entry);
  return function != nullptr && (function->linker_name.find("__aeabi_") != std::string_view::npos ||
                                 MemoryRoutine::named(function->linker_name));
}

void ObjectUses::add_own(const Object& object, ByInstruction& uses) {
  const DataFlow& flow = flow_of(*object.function);
  for (const Access& access : flow.accesses) {
    const std::uint32_t address = access.address.value_or(0);
    if (object.holds(address)) {
      const ObjectUse use{.kind = access.is_store ? UseKind::store : UseKind::load,
                          .is_exact = access.is_exact,
                          .is_update = (access.sources & loaded_from(address)) != 0};
      add_access(object, use, address, access.size, uses[access.pc]);
    }
    if (!access.stored) continue;
    // A pointer that is stored on the stack is only spilled, unless black_box stores it.
    const bool is_direct = object.holds(*access.stored);
    if (is_direct && !is_symbolic_stack(address)) uses[access.pc].insert({UseKind::escape});
    const Word behind = flow.values_before.at(access.pc).stack_word(*access.stored);
    if ((is_direct || object.holds(behind.value_or(0))) && is_in_black_box(access.pc)) {
      const bool is_mutable = any_contains(mutable_black_boxes_, access.pc);
      uses[access.pc].insert({is_mutable ? UseKind::mutable_black_box : UseKind::black_box});
    }
  }
}

void ObjectUses::add_call(const Object& object, std::uint32_t call, const Symbol& callee,
                          ByInstruction& uses) {
  const auto& r = flow_of(*object.function).values_before.at(call).r;
  if (const auto routine = MemoryRoutine::named(callee.linker_name)) {
    const DataFlow::Value count = r[routine->size_register];
    const bool has_size = count.is_exact && !is_symbolic(count.number);
    const auto add = [&](UseKind kind, DataFlow::Value start) {
      add_access(object, {.kind = kind, .is_exact = start.is_exact && has_size}, start.number,
                 has_size ? count.number : 1, uses[call]);
    };
    add(UseKind::store, r[0]);
    if (routine->has_source) add(UseKind::load, r[1]);
    return;
  }
  const bool is_indexed = std::any_of(r.begin(), r.begin() + argument_registers, [&](auto one) {
    return object.holds(one.number) && !one.is_exact;
  });
  for (const Object& view : passed_to(callee, object, call)) {
    for (const auto& [pc, some] : of(view)) {
      for (const ObjectUse& use : some) {
        uses[call].insert({use.kind, use.bytes, use.is_exact && !is_indexed, true});
      }
    }
  }
}

}  // namespace framelock::symbols
