#include "tests/tools/gba/symbols/running_program.h"

// First, or mGBA's other headers lay their structs out differently from the library.
#include <mgba/flags.h>

#include <mgba/core/core.h>

#include <stdexcept>

namespace framelock::testing {

void RunningProgram::step() { console_.core().step(&console_.core()); }

void RunningProgram::run_to_tick(int tick) {
  const symbols::Watch ticks = symbols_.watch({.symbol = "ticks", .type = "s32"});
  for (int count = 0; raw(ticks) != tick; ++count) {
    if (count == 100'000) throw std::runtime_error("the program does not tick");
    step();
  }
}

void RunningProgram::write(const symbols::Patch& patch) {
  std::uint32_t address = patch.address;
  for (const std::uint8_t byte : patch.bytes) console_.poke(address++, byte);
}

std::optional<std::int64_t> RunningProgram::raw(const symbols::Watch& watch) const {
  return symbols::Reader(*this).read(watch);
}

std::optional<double> RunningProgram::number(const std::string& path) const {
  const symbols::Watch watch = symbols_.watch({.path = path});
  const auto value = raw(watch);
  return value ? std::optional(watch.format().number(*value)) : std::nullopt;
}

}  // namespace framelock::testing
