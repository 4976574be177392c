#include "tools/gba/symbols/caching.h"

#include <algorithm>

#include "tools/gba/symbols/source_uses.h"
#include "tools/gba/symbols/types.h"

namespace framelock::symbols {
namespace {

Slots slots_of_local(const Instance& local, const ClosedLoop& loop, std::uint32_t pc,
                     Types& types) {
  const CpuState& cpu = loop.request.start;
  const std::uint32_t sp = cpu.r[stack_pointer].value_or(0);
  Slots slots = 0;
  for (const Expression& expression : local.die.own_expressions(DW_AT_location)) {
    if (!expression.range.contains(pc)) continue;
    for (const Dwarf_Op& op : expression.ops) {
      if (op.atom >= DW_OP_reg0 && op.atom <= DW_OP_reg14)
        slots |= register_slot(op.atom - DW_OP_reg0);
      if (op.atom >= DW_OP_breg0 && op.atom <= DW_OP_breg14)
        slots |= register_slot(op.atom - DW_OP_breg0);
    }
    const std::uint32_t size = std::min(types.size_of(local.die.type()), loop.request.frame_bytes);
    for (std::uint32_t offset = 0; offset < size; offset += 4) {
      const std::optional<Place> place = place_of(expression, {offset, 1}, local.function);
      if (!place || place->is_value || place->base == Place::Base::zero) continue;
      const Word base = place->base == Place::Base::cfa ? sp + loop.request.frame_bytes
                                                        : cpu.r[place->register_number];
      if (base) slots |= stack_slot(*base + place->offset - sp);
    }
  }
  return slots;
}

// Returns the slots that locals use. Any other slot that the loop carries belongs to a global.
Slots slots_of_locals(const DebugIndex& index, const ClosedLoop& loop) {
  const std::uint32_t pc = loop.request.start.pc - loop.request.start.is_in_call;
  Types types(index);
  Slots slots = register_slot(stack_pointer);
  for (const auto& [name, instances] : index.variables()) {
    for (const Instance& local : instances) {
      if (any_contains(local.block.ranges(), pc)) slots |= slots_of_local(local, loop, pc, types);
    }
  }
  return slots;
}

// Returns whether the name may mean a local, a member or another file's static in the loop.
bool has_namesake(const DebugIndex& index, const ClosedLoop& loop, std::string_view name) {
  Addresses addresses;
  for (const std::string_view each : {name, std::string_view("this")}) {
    const auto entry = index.variables().find(each);
    if (entry == index.variables().end()) continue;
    for (const Instance& one : entry->second) {
      if (const auto address = static_address(one.die)) {
        addresses.insert(*address);
      } else if (any_contains(one.function.ranges(), loop.request.start.pc)) {
        return true;
      }
    }
  }
  return addresses.size() > 1;
}

class CachingFinder {
 public:
  CachingFinder(const DebugFile& file, const ClosedLoop& loop, const Global& global, ByteSpan bytes)
      : file_(file), loop_(loop), global_(global), bytes_(bytes) {
    for (const Access& access : loop.flow.accesses) {
      if (!touches(access)) continue;
      request_.stops.insert(access.pc);
      if (!is_in_loop(access.pc)) continue;
      (access.is_store ? is_stored_ : is_loaded_) = true;
      stored_in_loop_ |= access.sources;
    }
  }

  // Suspects a loop that keeps state between iterations and never touches this global's memory.
  Caching guess_without_dwarf() const {
    const auto shows_state = [&](const Access& one) {
      return (one.sources & loop_.flow.changed) != 0;
    };
    const bool is_suspect =
        is_dead_in_memory() && std::ranges::any_of(loop_.flow.accesses, shows_state);
    return {is_suspect, is_suspect};
  }

  Caching find(const DebugIndex& index) {
    const Slots unnamed = ~slots_of_locals(index, loop_);
    // This flow follows each path from the sync point to its first use of the global.
    const DataFlow paths(file_.image(), request_);
    const bool is_stored_late = std::ranges::any_of(paths.accesses, [&](const Access& one) {
      return one.is_exact && touches(one) && (one.sources & paths.changed & unnamed) != 0;
    });
    const bool is_written_through =
        !is_loaded_ && (stored_in_loop_ & loop_.flow.changed & unnamed) != 0;
    if (global_.is_behind_pointer) return {is_stored_late, is_stored_late || is_written_through};

    uses_ = find_source_uses(file_, loop_, global_, is_stored_late || is_dead_in_memory());
    const bool can_match_names = loop_.is_by_gcc && !has_namesake(index, loop_, global_.name);
    const bool is_stale =
        ((is_stored_late || is_dead_in_memory()) && may_loop_have(Mention::Kind::write)) ||
        (can_match_names && has_write_with_no_store(is_overwritten_first(paths)));
    const bool is_read_early = !is_loaded_ && !is_stored_ &&
                               ((can_match_names && loop_has_read()) ||
                                (is_dead_in_memory() && may_loop_have(Mention::Kind::read)));
    return {is_stale, is_stale || is_written_through || is_read_early};
  }

 private:
  bool is_in_loop(std::uint32_t pc) const { return loop_.flow.loop.contains(pc); }

  bool touches(const Access& access) const {
    const std::uint32_t address = access.address.value_or(ewram_start);
    const bool is_in_ram = address >> 25 == ewram_start >> 25;
    if (!access.is_exact && global_.is_in_table) return is_in_ram;
    return access.address && address < bytes_.offset + bytes_.size &&
           bytes_.offset < address + access.size;
  }

  // Nothing will ever touch its memory again, so the compiler need not keep that up to date.
  bool is_dead_in_memory() const {
    return loop_.is_endless() && loop_.can_hoist && !is_loaded_ && !is_stored_;
  }

  bool may_loop_have(Mention::Kind kind) const {
    return std::ranges::any_of(uses_, [&](const SourceUse& use) {
      const bool may_be_inside = use.is_dropped || std::ranges::any_of(use.addresses, [&](auto pc) {
                                   return is_in_loop(pc);
                                 });
      return use.kind == Mention::Kind::unclear || (use.kind == kind && may_be_inside);
    });
  }

  // A statement with no code left has the address of whatever comes next, which may be an entry.
  bool loop_has_read() const {
    const auto is_inside = [&](std::uint32_t pc) {
      return is_in_loop(pc) && !loop_.flow.loop_entries.contains(pc);
    };
    return std::ranges::any_of(uses_, [&](const SourceUse& use) {
      return use.kind == Mention::Kind::read && !use.is_dropped &&
             std::ranges::any_of(use.addresses, is_inside);
    });
  }

  // If every iteration overwrites the global before reading it, no iteration needs to store it.
  bool is_overwritten_first(const DataFlow& paths) const {
    const auto is_load = [&](const Access& one) { return touches(one) && !one.is_store; };
    return loop_.is_endless() && paths.loop.empty() &&
           std::ranges::none_of(paths.accesses, is_load);
  }

  Addresses paths_to_sync(const DataFlow& whole, const Addresses& barriers) const {
    Addresses found = whole.leading_to(loop_.request.start.pc, barriers);
    found.insert(loop_.request.start.pc);
    return found;
  }

  // Looks for an assignment, in or before the loop, that no store performs before the sync point.
  bool has_write_with_no_store(bool counts_dropped) const {
    const auto is_write = [&](const SourceUse& use) {
      return use.kind == Mention::Kind::write && (counts_dropped || !use.is_dropped);
    };
    if (std::ranges::none_of(uses_, is_write)) return false;
    const DataFlow whole = DataFlow::of_function(file_.image(), request_.target, request_.function,
                                                 [](std::uint32_t) { return true; });
    Addresses barriers;
    for (const auto& [pc, callee] : whole.calls) {
      if (!request_.passes_call(callee)) barriers.insert(pc);
    }
    const Addresses before_sync = paths_to_sync(whole, barriers);
    std::set<int> lines_with_stores;  // a store may be moved ahead of its statement
    for (const DataFlow* flow : {&whole, &loop_.flow}) {
      for (const Access& access : flow->accesses) {
        if (!access.is_store || !touches(access) || !before_sync.contains(access.pc)) continue;
        barriers.insert(access.pc);
        lines_with_stores.insert(loop_.unit.line_at(access.pc));
      }
    }
    const Addresses after_stores = paths_to_sync(whole, barriers);
    return std::ranges::any_of(uses_, [&](const SourceUse& use) {
      return is_write(use) && !lines_with_stores.contains(use.line) &&
             std::ranges::any_of(use.addresses, [&](auto pc) { return after_stores.contains(pc); });
    });
  }

  const DebugFile& file_;
  const ClosedLoop& loop_;
  const Global& global_;
  ByteSpan bytes_;
  DataFlow::Request request_ = loop_.request;  // stops at each use of the global
  bool is_loaded_ = false;                     // in the loop
  bool is_stored_ = false;
  Slots stored_in_loop_ = 0;
  std::vector<SourceUse> uses_;
};

}  // namespace

Caching find_caching(const DebugFile& file, const DebugIndex* index, const ClosedLoop& loop,
                     const Global& global, ByteSpan bytes) {
  CachingFinder finder(file, loop, global, bytes);
  const bool has_dwarf = index != nullptr && loop.unit && !global.name.empty();
  return has_dwarf ? finder.find(*index) : finder.guess_without_dwarf();
}

}  // namespace framelock::symbols
