#include "tools/gba/symbols/register_check.h"

#include "tools/gba/symbols/caching.h"
#include "tools/gba/symbols/closed_loop.h"
#include "tools/gba/symbols/cpu_state.h"
#include "tools/gba/symbols/reader.h"

namespace framelock::symbols {

RegisterCheck::Site& RegisterCheck::site_of(const Target& console) const {
  const Registers registers = console.registers();
  const std::uint32_t pc = registers.r[program_counter];
  // The link register tells callers apart. Inside the BIOS, the supervisor's link register does.
  const std::array place{pc, registers.r[link_register],
                         pc < bios_end ? registers.supervisor.lr : 0};
  const auto known = sites_.find(place);
  if (known != sites_.end()) return known->second;
  return sites_[place] = {ClosedLoop::around(*symbols_.file_, console).has_value()};
}

bool RegisterCheck::is_in_closed_loop(const Target& console) const {
  const std::lock_guard lock(mutex_);
  return site_of(console).is_in_closed_loop;
}

Caching RegisterCheck::caching(const Target& console, const Global& global,
                               const Watch& watch) const {
  const std::optional<std::uint32_t> address = Reader(console).address(watch);
  if (!address) return {};
  const std::lock_guard lock(mutex_);
  const auto [entry, is_new] = site_of(console).by_bytes.try_emplace({*address, watch.size()});
  const DebugFile& file = *symbols_.file_;
  if (const auto loop = is_new ? ClosedLoop::around(file, console) : std::nullopt) {
    const std::lock_guard dwarf_lock(file.mutex());
    entry->second = find_caching(file, symbols_.index(), *loop, global, {*address, watch.size()});
  }
  return entry->second;
}

}  // namespace framelock::symbols
