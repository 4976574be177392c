#include "tools/cartridge/crosscheck/crosscheck.h"

#include "tools/cartridge/crosscheck/core_check.h"
#include "tools/cartridge/crosscheck/rom_check.h"

namespace framelock::crosscheck {

verify::Verdict check(const std::filesystem::path& replay, machines::Loader& loader) {
  return verify::Verdict::of(replay, [&](verify::Verdict& verdict) {
    verdict.needs_golden = false;
    try {
      const machines::Playable playable = loader.load(replay);
      if (!playable.replay.scenario.pack) {
        verdict.playthrough.frames = check_core_against_rom(playable.replay, loader);
        return;
      }
      const cartridge::RomReplay inputs = cartridge::RomReplay::of(playable);
      verdict.playthrough.frames = static_cast<std::uint32_t>(inputs.pads.size());
      if (const auto failure = RomCheck(inputs).finish())
        verdict.playthrough.fault.emplace(*failure);
    } catch (const machines::Fault& fault) {
      verdict.playthrough.fault = fault;
    }
  });
}

}  // namespace framelock::crosscheck
