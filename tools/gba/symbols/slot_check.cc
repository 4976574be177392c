#include "tools/gba/symbols/slot_check.h"

#include <algorithm>

namespace framelock::symbols {
namespace {

bool overlap(ByteSpan a, ByteSpan b) { return a.offset < b.end() && b.offset < a.end(); }

// What one instruction means for the bytes in question.
struct Effect {
  Effect(const std::set<ObjectUse>& uses, ByteSpan bytes, bool is_indexed) {
    using enum ObjectUse::Kind;
    for (const ObjectUse& use : uses) {
      const bool hits = use.is_exact && overlap(use.bytes, bytes);
      loads |= use.kind == load && (hits || (is_indexed && !use.is_exact));
      stores |= use.kind == store && hits;
      updates |= use.kind == store && hits && use.is_update;
      callee_loads |= use.kind == load && use.is_by_callee;
      may_change |= use.kind == mutable_black_box || (use.kind == store && use.is_by_callee);
      is_black_box |= use.kind == black_box || use.kind == mutable_black_box;
      lets_escape |= use.kind != load && use.kind != store;
    }
  }

  bool loads = false;
  bool stores = false;
  bool updates = false;
  bool callee_loads = false;  // any part of the object
  bool may_change = false;    // any part, unseen by the function
  bool is_black_box = false;
  bool lets_escape = false;
};

bool is_ever_loaded(const ObjectUses::ByInstruction& uses) {
  return std::ranges::any_of(uses, [](const auto& some) {
    return std::ranges::count(some.second, ObjectUse::Kind::load, &ObjectUse::kind) > 0;
  });
}

// A pointer that was merged with another or indexed counts as unknown.
FrameValues exact_values(const DataFlow::Values& values) {
  FrameValues frame{
      .load = [&](std::uint32_t address, std::uint32_t) { return values.stack_word(address); }};
  for (std::size_t number = 0; number < frame.r.size(); ++number) {
    if (values.r[number].is_exact) frame.r[number] = values.r[number].number;
  }
  return frame;
}

Word word_in(const Piece& piece, std::uint32_t offset, const FrameValues& frame) {
  const std::optional<Location> location = piece.locate(offset, frame);
  if (!location) return std::nullopt;
  return location->is_value ? location->number : frame.load(location->number, 4);
}

// Returns the holders within the object, which starts at `origin`.
std::vector<Holder> holders_within(const AccessPath& route, std::size_t pointers_followed,
                                   std::uint32_t origin) {
  std::vector<Holder> holders;
  for (Holder holder : route.holders) {
    if (holder.pointers_followed != pointers_followed) continue;
    holder.offset -= std::min(holder.offset, origin);
    holders.push_back(holder);
  }
  return holders;
}

}  // namespace

Evidence SlotCheck::evidence(const Question& question) {
  const auto& [route, piece, scope, stack, bytes, pointers_followed, pointer_offset] = question;
  const Symbol* function = image_.function_symbol_at(stack[0]);
  const auto instruction = function != nullptr ? instruction_at(*function, stack[0]) : std::nullopt;
  if (!instruction) return Evidence::none;
  const FrameValues frame = exact_values(uses_.flow_of(*function).values_before.at(*instruction));
  const std::uint32_t origin = pointers_followed == 0 ? piece.bytes().offset : 0;
  Site site{{function},
            *instruction,
            scope,
            {bytes.offset - origin, bytes.size},
            route.is_indexed,
            holders_within(route, pointers_followed, origin)};
  std::span<const std::uint32_t> inner_stack = stack.subspan(1);
  if (pointers_followed == 0) {
    const std::optional<Location> slot = piece.locate(origin, frame);
    if (!slot) return Evidence::none;
    site.object = {function, slot->number, piece.bytes().size};
  } else if (const Word pointer = pointer_offset ? word_in(piece, *pointer_offset, frame) : Word();
             pointer && is_symbolic(*pointer)) {
    site.object = {function, *pointer, std::max(route.first_target_size, bytes.end())};
  } else if (!move_to_method(site, inner_stack)) {
    return pointer_offset ? evidence_for_unknown_pointer(site) : Evidence::shared;
  }
  move_to_innermost_holder(site, inner_stack);
  return evidence_at(site);
}

std::optional<std::uint32_t> SlotCheck::instruction_at(const Symbol& function, std::uint32_t pc) {
  const auto& instructions = uses_.flow_of(function).values_before;
  const auto after = instructions.upper_bound(pc);
  if (after == instructions.begin() || pc - std::prev(after)->first >= 4) return std::nullopt;
  return std::prev(after)->first;
}

// A pointer that cannot be traced may still be the `&mut self` of a method that is running.
bool SlotCheck::move_to_method(Site& site, std::span<const std::uint32_t>& inner_stack) {
  for (; !inner_stack.empty(); inner_stack = inner_stack.subspan(1)) {
    const Symbol* method = image_.function_symbol_at(inner_stack[0]);
    if (method == nullptr) continue;
    const auto holder =
        std::ranges::find(site.holders, borrows_.borrowed_by(*method), &Holder::type);
    if (holder == site.holders.end()) continue;
    // The first register is for the result, if that is large.
    for (const std::uint32_t number : {0U, 1U}) {
      const Object self{method, symbolic_argument(number) - holder->offset,
                        holder->offset + holder->size};
      if (!is_ever_loaded(uses_.of(self))) continue;
      site.object = self;
      site.instruction = instruction_at(*method, inner_stack[0]).value_or(0);
      site.scope = {};
      inner_stack = inner_stack.subspan(1);
      return true;
    }
  }
  return false;
}

// Memory is up to date when a callee is given it, but a `&mut` is then the callee's to cache.
void SlotCheck::move_to_innermost_holder(Site& site, std::span<const std::uint32_t> inner_stack) {
  for (const std::uint32_t pc : inner_stack) {
    const Symbol* callee = image_.function_symbol_at(pc);
    // The next frame may be an interrupt's.
    const bool is_in_call = uses_.flow_of(*site.object.function).calls.contains(site.instruction);
    if (callee == nullptr || !is_in_call) return;
    const std::vector<Object> views = uses_.passed_to(*callee, site.object, site.instruction);
    const auto used =
        std::ranges::find_if(views, [&](const Object& view) { return !uses_.of(view).empty(); });
    if (used == views.end() || is_hidden_from(site, site.instruction, uses_.of(site.object)))
      return;
    site.object = *used;
    site.instruction = instruction_at(*callee, pc).value_or(0);
    site.scope = {};
  }
}

// Returns whether a struct around the bytes is borrowed during the call, and the callee is given no
// part of it.
bool SlotCheck::is_hidden_from(const Site& site, std::uint32_t call,
                               const ObjectUses::ByInstruction& uses) {
  const auto own = uses.find(call);
  return std::ranges::any_of(site.holders, [&](const Holder& holder) {
    const auto is_inside = [&](const ObjectUse& use) {
      return overlap(use.bytes, {holder.offset, holder.size});
    };
    return borrows_.is_borrowed(*site.object.function, call, holder.type) &&
           (own == uses.end() || std::ranges::none_of(own->second, is_inside));
  });
}

// The compiler treats an inlined black_box as a call too.
Addresses SlotCheck::calls_that_could_see(const Site& site) {
  const DataFlow& flow = uses_.flow_of(*site.object.function);
  Addresses calls;
  for (const auto* some : {&flow.calls, &flow.bios_calls}) {
    for (const auto& [pc, callee] : *some) {
      if (!is_hidden_from(site, pc, {}) && !uses_.is_compiler_routine(callee)) calls.insert(pc);
    }
  }
  for (const Access& access : flow.accesses) {
    if (uses_.is_in_black_box(access.pc) && !is_hidden_from(site, access.pc, {}))
      calls.insert(access.pc);
  }
  return calls;
}

SlotCheck::Effects SlotCheck::effects_at(const Site& site) {
  const DataFlow& flow = uses_.flow_of(*site.object.function);
  const ObjectUses::ByInstruction& uses = uses_.of(site.object);
  const auto is_in_scope = [&](std::uint32_t pc) {
    return site.scope.empty() || any_contains(site.scope, pc);
  };
  Effects effects;
  Evidence after_escape = Evidence::none;
  for (const auto& [pc, some] : uses) {
    const Effect effect(some, site.bytes, site.is_indexed);
    if (effect.stores) effects.stores.insert(pc);
    if (effect.updates) effects.updates.insert(pc);
    if (!is_in_scope(pc)) continue;
    const Evidence by_call = effect.may_change ? Evidence::shared : Evidence::shown;
    // The compiler takes a callee that loads one field to load all that it does not overwrite.
    const bool sees_all = effect.callee_loads && !effect.stores && !is_hidden_from(site, pc, uses);
    if (effect.is_black_box || sees_all || (effect.loads && effect.callee_loads)) {
      effects.reads[pc] = by_call;
    } else if (effect.loads) {
      effects.reads[pc] = Evidence::loaded;
    }
    if (effect.lets_escape && by_call > after_escape &&
        flow.reached_from(pc, {}).contains(site.instruction)) {
      after_escape = by_call;
    }
  }
  if (after_escape == Evidence::none) return effects;
  for (const std::uint32_t pc : calls_that_could_see(site)) {
    if (is_in_scope(pc)) effects.reads[pc] = std::max(effects.reads[pc], after_escape);
  }
  return effects;
}

Evidence SlotCheck::evidence_at(const Site& site) {
  const DataFlow& flow = uses_.flow_of(*site.object.function);
  const std::uint32_t here = site.instruction;
  if (!flow.values_before.contains(here)) return Evidence::none;
  const Effects effects = effects_at(site);

  // Whatever may be read before it is next stored must be right already.
  const Addresses ahead = flow.reached_from(here, effects.stores);
  const auto is_ahead = [&](std::uint32_t pc) { return pc == here || ahead.contains(pc); };
  const bool is_lent = is_symbolic_argument(site.object.address);
  if (is_lent && std::ranges::any_of(flow.returns, is_ahead)) return Evidence::shared;
  Evidence best = Evidence::none;
  for (const auto& [pc, read] : effects.reads) {
    if (is_ahead(pc)) best = std::max(best, read);
  }
  if (best != Evidence::none) return best;

  // A field that was moved into a register is not stored within the loop at all.
  const Addresses later = flow.reached_from(here, {});
  if (ahead.contains(here)) return Evidence::none;
  if (!later.contains(here) && !(is_lent && !flow.returns.empty())) return Evidence::none;

  // If the next store completes a change that has begun, an earlier store may have been dropped.
  const Addresses behind = flow.leading_to(here, effects.stores);
  const bool was_loaded = std::ranges::any_of(effects.reads, [&](const auto& read) {
    return read.second == Evidence::loaded && behind.contains(read.first) &&
           (is_lent || later.contains(read.first));
  });
  return was_loaded && std::ranges::any_of(effects.updates, is_ahead) ? Evidence::none
                                                                      : Evidence::stored;
}

// The compiler must assume that calls see what such a pointer points at, unless it is borrowed.
Evidence SlotCheck::evidence_for_unknown_pointer(const Site& site) {
  const DataFlow& flow = uses_.flow_of(*site.object.function);
  const Addresses later = flow.reached_from(site.instruction, {});
  const Addresses earlier = flow.leading_to(site.instruction, {});
  const auto is_in_loop = [&](std::uint32_t pc) {
    return later.contains(pc) && earlier.contains(pc);
  };
  const bool is_seen =
      !is_in_loop(site.instruction) || std::ranges::any_of(calls_that_could_see(site), is_in_loop);
  return is_seen ? Evidence::shared : Evidence::none;
}

}  // namespace framelock::symbols
