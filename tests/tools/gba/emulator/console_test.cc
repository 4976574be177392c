#include "tools/gba/emulator/console.h"

#include "third_party/catch2.h"

namespace framelock::emulator {
namespace {

// A start-up file with no room for multiboot's fields has code there.
TEST_CASE("a snapshot restores the ROM's bytes under the pins of the cartridge's clock") {
  constexpr std::uint32_t pins = 0x0800'00C4;
  Console console(Bytes(1000, 0xE1), {});
  Bytes snapshot;
  console.save(snapshot);
  console.poke(pins + 5, 0);
  ByteView rest = snapshot;
  console.load(rest);
  CHECK(console.read(pins, 4) == 0xE1E1'E1E1);
  CHECK(console.read(pins + 4, 2) == 0xE1E1);
}

}  // namespace
}  // namespace framelock::emulator
