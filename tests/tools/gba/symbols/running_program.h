#pragma once

#include <array>
#include <optional>
#include <string>

#include "tools/gba/emulator/console.h"
#include "tools/gba/symbols/symbols.h"

namespace framelock::testing {

inline constexpr std::array debug_builds{"O0-dwarf4",  "O0-dwarf5",  "O2-dwarf4", "O2-dwarf5",
                                         "lto-dwarf4", "lto-dwarf5", "arm"};

inline std::string elf_of(const std::string& build) {
  return "tests/tools/gba/symbols/" + build + ".elf";
}

// One build of tests/tools/gba/symbols/program, in mGBA.
class RunningProgram : public symbols::Target {
 public:
  explicit RunningProgram(const symbols::Symbols& symbols)
      : symbols_(symbols), console_(symbols.image().cartridge(), {}) {}

  std::uint32_t read(std::uint32_t address, std::uint32_t size) const override {
    return console_.read(address, size);
  }
  symbols::Registers registers() const override { return console_.registers(); }

  // By one instruction.
  void step();
  void run_to_tick(int tick);
  void write(const symbols::Patch& patch);

  std::optional<std::int64_t> raw(const symbols::Watch& watch) const;
  std::optional<double> number(const std::string& path) const;

 private:
  const symbols::Symbols& symbols_;
  emulator::Console console_;
};

}  // namespace framelock::testing
