#include "client-gba/game/dialog.h"
#include "client-gba/game/screens.h"
#include "client-gba/hardware/registers.h"
#include "client-gba/view/sound.h"
#include "client-gba/view/text.h"

namespace framelock::gba {
namespace {

constinit Catalog catalog;

void load_catalog() {
  // Checking a level of a million tiles takes seconds.
  print_centred(9, "LOADING");
  next_frame();
  const std::string_view fault =
      catalog.load({memory_at<const std::uint8_t>(rom_address + contents_offset),
                    max_rom_size - contents_offset});
  if (!fault.empty()) show_error(fault);
}

[[noreturn]] void run() {
  start_system();
  start_display();
  start_sound();
  load_catalog();
  const auto attachment = catalog.attachment();
  switch (catalog.boot()) {
    case Boot::menu: break;
    case Boot::play: run_menu(catalog, play_alone(catalog, catalog.first_pack()));
    case Boot::scripted: play_scripted(catalog);
    case Boot::link:
    case Boot::link_scripted: play_linked(catalog, catalog.first_pack()); break;
    case Boot::replay:
      if (!can_watch(catalog, attachment)) show_error("the replay is damaged");
      for (;;) watch(catalog, attachment, true);
    case Boot::message:
      show_error({reinterpret_cast<const char*>(attachment.data()), attachment.size()});
  }
  run_menu(catalog, catalog.first_pack());
}

}  // namespace
}  // namespace framelock::gba

int main() { framelock::gba::run(); }
