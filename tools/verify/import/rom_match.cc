#include <fmt/core.h>

#include "tools/base/error.h"
#include "tools/machines/loader/linked_rom.h"
#include "tools/verify/import/importers.h"

namespace framelock::importer {
namespace {

// The pads are worth having even where another emulator or cable plays them differently. Returns
// whether the hashes must agree.
bool check_game(const ImportRequest& request, const protocol::RomIdentity& played,
                const protocol::RomIdentity& own, Imported& imported) {
  const auto difference = find_difference(played, own);
  if (!difference) return true;
  const std::string text =
      fmt::format("it was played with {}: {}", difference->what, difference->detail);
  if (played.digest != own.digest || played.start != own.start) {
    throw InputError(request.file, text +
                                       ". Give the game as it was then; the replay that this "
                                       "writes can be played on a later build");
  }
  imported.warnings.push_back(text + ", so its hashes are not checked");
  return false;
}

std::string verdict_on(const protocol::Quarrel& quarrel, std::uint32_t own_hash) {
  for (const protocol::Quarrel::Side& side : quarrel.sides) {
    if (side.hash != own_hash) continue;
    return fmt::format("{}, and this one agrees with player {}'s", quarrel.text(), side.seat + 1);
  }
  return quarrel.text() + ", and this one agrees with neither";
}

}  // namespace

Imported import_rom_match(const ImportRequest& request, const protocol::Match& match) {
  if (request.game.empty()) {
    throw InputError(request.file, fmt::format("it is a game of {}; give that with --game",
                                               match.rom.value().name));
  }
  if (!request.level.empty() || !request.tuning.empty()) {
    throw InputError(request.file, "it is a game of a ROM; drop --level and --tuning");
  }
  machines::Loader loader(request.overrides);
  const machines::LinkedRom rom(loader, {.game_path = request.game});
  Imported imported{{rom.scenario_with(match.saves)}};
  if (const auto tick = rom.tick_of(match.rom.value())) {
    throw InputError(request.file,
                     fmt::format(R"(it was played with tick = "{}"; write that in {})", *tick,
                                 request.game.string()));
  }
  const bool checks_hashes = check_game(request, match.rom.value(), rom.identity(), imported);

  const auto machine = rom.switch_on(match.saves);
  emulator::ConsoleGroup& consoles = machine->consoles();
  machine->stop_drawing();
  consoles.allow_early_ticks(match.rom.value().cable_version == 1);

  machines::InputTrack track(consoles.size());
  for (std::uint32_t number = 0; const protocol::Match::Frame& frame : match.frames) {
    ++number;
    machine->run_frame(track, frame.pads);
    if (consoles.has_crashed()) {
      imported.warnings.push_back(
          fmt::format("on video frame {}, {}", number, machine->fault()->what()));
      break;
    }
    if (match.quarrel && match.quarrel->frame == number) {
      imported.warnings.push_back(
          checks_hashes ? verdict_on(*match.quarrel, consoles[match.quarrel->console].checksum())
                        : match.quarrel->text());
      break;
    }
    if (!checks_hashes) continue;
    for (std::size_t seat = 0; seat < consoles.size() && !imported.desync_frame; ++seat) {
      if (consoles[seat].checksum() != frame.console_hashes[seat]) imported.desync_frame = number;
    }
  }
  track.trim();
  imported.draft.holds = track.holds();
  if (imported.draft.holds.empty()) throw InputError(request.file, "the recording has no frames");
  return imported;
}

}  // namespace framelock::importer
