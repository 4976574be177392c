#include "tools/crosscheck/crosscheck.h"

#include "tools/crosscheck/rom_check.h"

namespace framelock::crosscheck {

harness::Verdict check(const std::filesystem::path& replay, machines::Loader& loader) {
  return harness::Verdict::of(replay, [&](harness::Verdict& verdict) {
    verdict.needs_golden = false;
    try {
      const cartridge::Reel reel = cartridge::Reel::of(loader.load(replay));
      verdict.playthrough.frames = static_cast<std::uint32_t>(reel.pads.size());
      if (const auto failure = RomCheck(reel).finish()) verdict.playthrough.fault.emplace(*failure);
    } catch (const machines::Fault& fault) {
      verdict.playthrough.fault = fault;
    }
  });
}

}  // namespace framelock::crosscheck
