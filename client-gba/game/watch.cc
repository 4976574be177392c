#include "client-gba/game/dialog.h"
#include "client-gba/game/screens.h"
#include "client-gba/game/session.h"
#include "client-gba/view/text.h"
#include "sim/tick.h"

namespace framelock::gba {
namespace {

struct Verdict {
  std::uint32_t recorded_hash = 0;  // the last
  std::uint32_t first_wrong_frame = 0;
};

// Empty if the player stops it.
std::optional<Verdict> play_back(Session& session, LogReader& reader, Keys& keys) {
  Verdict verdict{.recorded_hash = sim::hash(session.world())};
  for (LogBlock block; reader.read(block);) {
    for (std::size_t frame = 0; frame < block.frames; ++frame) {
      keys.poll();
      if (keys.pressed(sim::Button::start) || keys.pressed(sim::Button::b)) return std::nullopt;
      session.advance(block.pads[frame]);
      session.draw();
      print_centred(0, "REPLAY", Ink::bright);
      session.finish_frame();
    }
    verdict.recorded_hash = block.world_hash;
    if (verdict.first_wrong_frame == 0 && block.world_hash != sim::hash(session.world())) {
      verdict.first_wrong_frame = session.world().frame;
    }
  }
  return verdict;
}

Screen draw_verdict(const sim::World& world, const Verdict& verdict, bool comparable) {
  draw_panel(5, 24, 10);
  print(5, 7, Line().add("FRAMES    ").add_number(world.frame));
  print(5, 9, Line().add("RECORDED  ").add_hex(verdict.recorded_hash));
  print(5, 10, Line().add("THIS GBA  ").add_hex(sim::hash(world)));
  if (!comparable) {
    print(5, 12, "FROM ANOTHER VERSION", Ink::faint);
    return Screen::hashes_unchecked;
  }
  if (verdict.first_wrong_frame != 0) {
    print_headline(2, "MISMATCH", Ink::bad);
    print(5, 12, Line().add("BY FRAME  ").add_number(verdict.first_wrong_frame), Ink::bad);
    return Screen::hashes_differ;
  }
  print_headline(2, "MATCH", Ink::good);
  print(5, 12, "EVERY HASH AGREES", Ink::good);
  return Screen::hashes_match;
}

}  // namespace

bool can_watch(const Catalog& catalog, std::span<const std::uint8_t> log) {
  LogReader reader(log);
  for (LogBlock block; reader.read(block);) continue;
  return reader.fault() == LogFault::none && catalog.find(reader.header());
}

void watch(const Catalog& catalog, std::span<const std::uint8_t> log, bool recorded) {
  LogReader reader(log);
  const LogHeader& header = reader.header();
  Session session(catalog, {.pack_index = *catalog.find(header),
                            .player_count = static_cast<int>(header.player_count),
                            .recorded = recorded});
  probe.screen = Screen::watching;
  Keys keys;
  const auto verdict = play_back(session, reader, keys);
  if (!verdict) return;
  session.save();
  do {
    session.draw();
    const Screen screen =
        draw_verdict(session.world(), *verdict, header.state_version == sim::state_version);
    next_frame();
    probe.screen = screen;
    keys.poll();
  } while (!keys.confirmed() && !keys.pressed(sim::Button::b));
}

}  // namespace framelock::gba
