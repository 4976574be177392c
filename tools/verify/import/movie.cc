#include <fmt/core.h>

#include <algorithm>

#include "tools/base/error.h"
#include "tools/base/file.h"
#include "tools/base/text.h"
#include "tools/formats/tuning_file.h"
#include "tools/machines/live_machine.h"
#include "tools/machines/loader/find_level.h"
#include "tools/machines/rom/rom_files.h"
#include "tools/verify/import/importers.h"
#include "tools/verify/import/replay_builder.h"

namespace framelock::importer {
namespace {

constexpr std::size_t max_movie_bytes = std::size_t{128} << 20;

std::span<const sim::Pad> frames_to_keep(const ImportRequest& request,
                                         const formats::Movie& movie) {
  if (request.skip > 0 && request.skip >= movie.pads.size()) {
    throw InputError(request.file, fmt::format("--skip {} leaves nothing of its {}", request.skip,
                                               counted(movie.pads.size(), "frame")));
  }
  // A reset on the first frame kept is just the power coming on.
  if (movie.last_reset > request.skip + 1) {
    throw InputError(request.file,
                     fmt::format("the console is reset on frame {}, which a replay cannot do; "
                                 "--skip past it",
                                 movie.last_reset));
  }
  return std::span(movie.pads).subspan(request.skip);
}

std::vector<std::string> notes_on_header(const formats::Movie& movie,
                                         const formats::GameFile& game) {
  std::vector<std::string> notes;
  if (!movie.may_be_of(machines::RomFiles::of(game)->image.bytes())) {
    notes.push_back(fmt::format(
        "its header names another ROM{} than {}, so it may fall out of step{}",
        movie.rom_name.empty() ? "" : ", " + quote(movie.rom_name) + ",",
        printable_path(game.rom.path),
        has_ending(game.rom.path, ".elf") ? "; an ELF also lacks what gbafix adds to its .gba"
                                          : ""));
  }
  if (movie.has_real_bios) {
    notes.emplace_back(
        "it was made with a real BIOS, and mGBA's own has other timing and no intro, so it may "
        "fall out of step; --skip passes over an intro");
  }
  return notes;
}

// A movie starts at power-on, so it plays through the title screen itself, with its own save.
Imported import_movie_of_game(const ImportRequest& request, const formats::Movie& movie,
                              std::span<const sim::Pad> pads) {
  if (pads.empty()) throw InputError(request.file, "the recording has no frames");
  if (!request.tuning.empty())
    throw InputError("a game stands in place of a tuning; drop --tuning");
  const formats::GameFile game = formats::load_game_file(request.game);
  const bool plays_rom = game.rom.is_given() && !game.core.is_given();
  formats::ReplayDraft draft{{.level_path = request.level, .game_path = request.game}};
  if (game.setup.is_given()) draft.scenario.setup.emplace();
  if (plays_rom && (game.save.is_given() || !movie.save.empty())) {
    draft.scenario.saves = {{{}, {movie.save.begin(), movie.save.end()}}};
  }
  draft.scenario.keep(request.overrides);
  for (const sim::Pad pad : pads) draft.add({pad});
  try {
    draft.holds =
        ticks_of_movie(*machines::Loader(request.overrides).open(draft.scenario), draft.holds);
  } catch (const machines::Fault& fault) {
    throw InputError(request.file, "the game fails under this movie: " + fault.text());
  }
  if (draft.holds.empty()) throw InputError(request.file, "it ends before the game's first tick");
  return {std::move(draft), plays_rom ? notes_on_header(movie, game) : std::vector<std::string>()};
}

}  // namespace

Imported import_movie(const ImportRequest& request, decltype(formats::parse_vbm) parse) {
  const formats::Movie movie = parse(read_file(request.file, max_movie_bytes), request.file);
  const auto kept = frames_to_keep(request, movie);
  if (!request.game.empty()) return import_movie_of_game(request, movie, kept);
  if (request.level.empty()) {
    throw InputError(request.file,
                     "a movie names nothing to play; give --level, or --game for your own");
  }
  const auto [level, file] = levels::find(request.level);
  const auto tuning = formats::load_tuning(
      request.tuning.empty() ? formats::built_in_tunings().front().name : request.tuning,
      request.overrides);
  ReplayBuilder builder({formats::OwnedPack(level, tuning), 1, file, tuning.path});
  for (const sim::Pad pad : kept) builder.add({pad});
  Imported imported = std::move(builder).finish(request);
  const auto start =
      std::ranges::find_if(kept, [](sim::Pad pad) { return pad.held(sim::Button::start); });
  if (start != kept.end()) {
    imported.warnings.push_back(
        fmt::format("START is held on frame {} of the movie; a replay has no menu or pause, and "
                    "plays on",
                    request.skip + (start - kept.begin()) + 1));
  }
  if (request.tuning.empty()) {
    imported.warnings.push_back(fmt::format("with no --tuning, the replay uses {}", tuning.name));
  }
  return imported;
}

std::vector<formats::Hold> ticks_of_movie(const machines::Game& game,
                                          std::span<const formats::Hold> frames) {
  const auto* emulated = game.as<machines::Emulated>();
  if (emulated == nullptr) return {frames.begin(), frames.end()};
  const auto machine = emulated->power_on();
  machine->stop_drawing();
  machines::InputTrack track(machine->consoles().size());
  for (const formats::Hold& hold : frames) {
    for (std::uint32_t frame = 0; frame < hold.frames; ++frame)
      machine->run_frame(track, hold.pads);
  }
  if (machine->consoles().has_crashed()) throw machine->fault().value();
  return track.holds();
}

}  // namespace framelock::importer
