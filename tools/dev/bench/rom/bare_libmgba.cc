// bare_libmgba ROM.gba: the baseline of traced_rom, on Debian's own build of mGBA. It prints the
// seconds for a frame with no video, and for the states and hashes of four consoles.

// This comes first, or mGBA's other headers lay their structs out differently from the library.
#include <mgba/flags.h>

#include <mgba-util/vfs.h>
#include <mgba/core/core.h>
#include <mgba/core/log.h>
#include <mgba/gba/core.h>
#include <mgba/internal/gba/gba.h>
#include <zlib.h>

#include <array>
#include <cstdint>
#include <cstdio>
#include <vector>

#include "tools/dev/bench/rom/cpu_time.h"

int main(int, char** argv) {
  using framelock::cpu_seconds_of;
  constexpr std::uint32_t start_and_right = 0x18;
  static mLogger silent{.log = [](mLogger*, int, mLogLevel, const char*, va_list) {}};
  mLogSetDefaultLogger(&silent);

  std::array<mCore*, 4> cores{};
  for (mCore*& core : cores) {
    core = GBACoreCreate();
    core->init(core);
    mCoreInitConfig(core, nullptr);
    if (!core->loadROM(core, VFileOpen(argv[1], O_RDONLY))) return 1;
    core->reset(core);
    core->setKeys(core, start_and_right);
  }
  const double frame = cpu_seconds_of(3000, [&] { cores[0]->runFrame(cores[0]); });

  // This uses mGBA's own state format, and zlib's CRC.
  std::vector<std::uint8_t> state(cores[0]->stateSize(cores[0]));
  std::vector<std::uint8_t> snapshot;
  const double save = cpu_seconds_of(200, [&] {
    snapshot.clear();
    for (mCore* core : cores) {
      const GBAMemory& memory = static_cast<GBA*>(core->board)->memory;
      core->saveState(core, state.data());
      snapshot.insert(snapshot.end(), state.begin(), state.end());
      crc32(crc32(0, reinterpret_cast<const Bytef*>(memory.iwram), SIZE_WORKING_IRAM),
            reinterpret_cast<const Bytef*>(memory.wram), SIZE_WORKING_RAM);
    }
  });
  std::printf("%.9f %.9f\n", frame, save);
}
