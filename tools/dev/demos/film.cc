// Films the ROM playing a replay, for the documentation.

#include <fmt/core.h>

#include <stdexcept>

#include "tools/base/file.h"
#include "tools/cartridge/probe_reader.h"
#include "tools/cartridge/replay_rom.h"
#include "tools/gba/emulator/console.h"
#include "tools/verify/report/gif/encoder.h"

namespace framelock::demos {
namespace {

constexpr int frames_of_verdict = 120;
constexpr int zoom = 2;

std::string film(const cartridge::RomReplay& script) {
  using emulator::Console;
  Console console(cartridge::replay_rom(script), {.draws = true});
  while (cartridge::probe_of(console).worlds_published < 2) console.run_frame();
  report::GifEncoder encoder(zoom);
  report::Picture picture(emulator::screen_width, emulator::screen_height);
  for (int frame = 0; frame < std::ssize(script.pads) + frames_of_verdict; ++frame) {
    console.run_frame();
    if (frame % report::frames_per_picture != 0) continue;
    picture.paste({0, 0, emulator::screen_width, emulator::screen_height}, console.picture());
    encoder.add(picture, report::centiseconds_of(frame));
  }
  return encoder.finish();
}

}  // namespace
}  // namespace framelock::demos

int main(int argc, char** argv) try {
  using namespace framelock;
  if (argc != 3) throw std::runtime_error("usage: film REPLAY OUTPUT.gif");
  const auto script = cartridge::RomReplay::of(machines::Loader().load(argv[1]));
  write_file(argv[2], demos::film(script));
} catch (const std::exception& error) {
  fmt::print(stderr, "{}\n", error.what());
  return 2;
}
