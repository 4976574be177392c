#include "client-gba/game/dialog.h"
#include "client-gba/game/screens.h"
#include "client-gba/game/session.h"
#include "client-gba/view/text.h"

namespace framelock::gba {
namespace {

struct Hashes {
  std::uint32_t recorded = 0;  // the last hash in the log
  std::uint32_t first_wrong_frame = 0;
};

// Returns nothing if the player stops the replay.
std::optional<Hashes> play_back(Session& session, sim::LogReader& reader, Keys& keys) {
  Hashes hashes{.recorded = sim::hash(session.world())};
  for (sim::LogBlock block; reader.read(block);) {
    for (std::size_t frame = 0; frame < block.frames; ++frame) {
      keys.poll();
      if (keys.pressed(sim::Button::start) || keys.pressed(sim::Button::b)) return std::nullopt;
      session.advance(block.pads[frame]);
      session.draw();
      print_centred(0, "REPLAY", Ink::bright);
      session.finish_frame();
    }
    hashes.recorded = block.world_hash;
    if (hashes.first_wrong_frame == 0 && block.world_hash != sim::hash(session.world())) {
      hashes.first_wrong_frame = session.world().frame();
    }
  }
  return hashes;
}

Screen draw_hashes(const sim::AnyWorld& world, const Hashes& hashes, bool comparable) {
  draw_panel(5, 24, 10);
  print(5, 7, Line().add("FRAMES    ").add_number(world.frame()));
  print(5, 9, Line().add("RECORDED  ").add_hex(hashes.recorded));
  print(5, 10, Line().add("THIS GBA  ").add_hex(sim::hash(world)));
  if (!comparable) {
    print(5, 12, "FROM ANOTHER VERSION", Ink::faint);
    return Screen::hashes_unchecked;
  }
  if (hashes.first_wrong_frame != 0) {
    print_headline(2, "MISMATCH", Ink::bad);
    print(5, 12, Line().add("BY FRAME  ").add_number(hashes.first_wrong_frame), Ink::bad);
    return Screen::hashes_differ;
  }
  print_headline(2, "MATCH", Ink::good);
  print(5, 12, "EVERY HASH AGREES", Ink::good);
  return Screen::hashes_match;
}

}  // namespace

bool can_watch(const Catalog& catalog, std::span<const std::uint8_t> log) {
  sim::LogReader reader(log);
  for (sim::LogBlock block; reader.read(block);) continue;
  return reader.fault() == sim::LogFault::none && catalog.find(reader.header());
}

void watch(const Catalog& catalog, std::span<const std::uint8_t> log, bool recorded) {
  sim::LogReader reader(log);
  const sim::LogHeader& header = reader.header();
  const std::size_t pack_index = *catalog.find(header);
  Session session(catalog, {.pack_index = pack_index,
                            .player_count = static_cast<int>(header.player_count),
                            .recorded = recorded});
  probe.screen = Screen::watching;
  Keys keys;
  const auto hashes = play_back(session, reader, keys);
  if (!hashes) return;
  session.save();
  const bool is_comparable =
      header.state_version == sim::state_version_of(catalog[pack_index].pack.rules.tuning);
  do {
    session.draw();
    const Screen screen = draw_hashes(session.world(), *hashes, is_comparable);
    next_frame();
    probe.screen = screen;
    keys.poll();
  } while (!keys.confirmed() && !keys.pressed(sim::Button::b));
}

}  // namespace framelock::gba
