#include "tools/inspect/why/lifetime.h"

#include <algorithm>

#include "tools/observe/code_log.h"
#include "tools/observe/writes.h"

namespace framelock::inspect {

std::vector<Lifetime> find_lifetimes(observe::Rerun& rerun, std::size_t seat, std::uint32_t ticks,
                                     std::span<const Unfixed> values,
                                     const symbols::Symbols& symbols) {
  const auto function_at = [&](std::uint32_t pc) { return symbols.image().function_symbol_at(pc); };
  std::vector<const symbols::Watch*> watches;
  watches.reserve(values.size());
  for (const Unfixed& value : values) watches.push_back(value.watch);
  const observe::TickWrites tick = find_writes(rerun, seat, ticks, watches, &symbols);
  observe::CodeLog code;
  rerun.observe_tick(seat, ticks, code);

  // Before a function is called, others use its part of the stack.
  std::vector<bool> is_written(values.size());
  for (const observe::Write& write : tick.writes) {
    const std::uint32_t holder = values[write.watch].holder;
    const auto is_in_holder = [&](std::uint32_t pc) {
      return function_at(pc) == function_at(holder);
    };
    if (holder == 0 || std::ranges::any_of(write.stack, is_in_holder))
      is_written[write.watch] = true;
  }
  std::vector<Lifetime> lifetimes;
  lifetimes.reserve(values.size());
  for (std::size_t i = 0; i < values.size(); ++i) {
    const symbols::Symbol* function = function_at(values[i].holder);
    const bool is_called = function != nullptr && std::ranges::count(code.hits(), function->address,
                                                                     &observe::Hit::address) > 0;
    if (tick.before[i].raw) {
      lifetimes.push_back(is_called ? Lifetime::temporary : Lifetime::live);
    } else {
      lifetimes.push_back(is_written[i] || !tick.after[i].address ? Lifetime::live
                                                                  : Lifetime::unset);
    }
  }
  return lifetimes;
}

}  // namespace framelock::inspect
