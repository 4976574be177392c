#include "tools/verify/import/import.h"

#include <fmt/core.h>

#include <algorithm>

#include "tools/base/error.h"
#include "tools/base/file.h"
#include "tools/base/text.h"
#include "tools/formats/kinds.h"
#include "tools/formats/movies/movie.h"
#include "tools/formats/movies/sav.h"
#include "tools/formats/tuning_file.h"
#include "tools/formats/wins.h"
#include "tools/machines/live_machine.h"
#include "tools/machines/loader/find_level.h"
#include "tools/machines/loader/load_match.h"
#include "tools/machines/loader/load_replay.h"
#include "tools/machines/loader/loader.h"
#include "tools/machines/playhead.h"
#include "tools/machines/rom/rom_files.h"
#include "tools/verify/import/rom_match.h"

namespace framelock::importer {
namespace {

constexpr std::size_t max_movie_bytes = std::size_t{128} << 20;
constexpr std::size_t max_save_bytes = std::size_t{1} << 20;

std::string comment_for(const ImportRequest& request) {
  return fmt::format("Imported from {}.", request.file.filename().string());
}

// Takes a recording's steps, and plays them along to check its hashes.
class ReplayBuilder {
 public:
  explicit ReplayBuilder(const formats::Scenario& scenario)
      : result_{{scenario}}, playhead_(machines::Loader().open(scenario)) {}

  void add(const sim::Pads& pads, std::uint32_t frames = 1) {
    result_.draft.add(pads, frames);
    playhead_.play({frames, pads});
  }

  void check(std::uint32_t hash) {
    if (!result_.desync_frame && hash != playhead_.machine().as<machines::RecordingHash>()->hash())
      result_.desync_frame = playhead_.frame();
  }

  Imported finish(const ImportRequest& request) && {
    if (playhead_.frame() == 0) throw InputError(request.file, "the recording has no frames");
    result_.draft.comment = comment_for(request);
    result_.draft.closing_expects = formats::expects_of_wins(
        playhead_.seats(), [&](std::size_t seat) { return playhead_.pose(seat).status; });
    return std::move(result_);
  }

 private:
  Imported result_;
  machines::Playhead playhead_;
};

// `half` is "level" or "tuning".
[[noreturn]] void refuse(const ImportRequest& request, std::string_view half,
                         std::string_view recorded, std::string_view given) {
  const std::string problem =
      given.empty() ? fmt::format("it was recorded with the {0} {1}; give its file with --{0}",
                                  half, quote(recorded))
                    : fmt::format(
                          "wrong {0}: it was recorded with the {0} {1}, and {2} differs "
                          "from that as it was then",
                          half, quote(recorded), given);
  const bool holds_its_own = !request.rom.empty() || formats::match_files.has(request.file);
  throw InputError(request.file,
                   holds_its_own ? fmt::format("{}. Without --{}, the replay gets a copy of the "
                                               "old one",
                                               problem, half)
                                 : problem + ". The ROM that was played holds it: --rom FILE.gba");
}

// A level or tuning that is given is what the replay will name, so it must be the one that was
// played.
formats::Scenario with_given_files(const ImportRequest& request, formats::Scenario scenario) {
  const formats::OwnedPack& game = scenario.pack.value();
  if (!request.tuning.empty()) {
    const auto tuning = formats::load_tuning(request.tuning, request.overrides);
    if (tuning.tuning != game.rules().tuning) {
      refuse(request, "tuning", game.tuning_name(), request.tuning);
    }
    scenario.tuning_path = tuning.path;
  }
  if (!request.level.empty()) {
    const auto [level, file] = levels::find(request.level);
    if (!game.has_level(level)) refuse(request, "level", game.level_name(), request.level);
    scenario.level_path = file;
  }
  return scenario;
}

// Returns the levels and tunings in a ROM that any version of framelock wrote, or throws. The table
// of packs differs between versions, so this scans for each pack's own mark and checksum.
std::vector<formats::OwnedPack> packs_in_rom(const std::filesystem::path& rom) {
  constexpr std::size_t max_rom_bytes = std::size_t{32} << 20;
  constexpr std::size_t alignment = 4;
  // The program holds the mark too. Each false one may cost the checksum of a large level.
  constexpr int most_false_marks = 64;
  const std::string file = read_file(rom, max_rom_bytes);
  std::span rest(reinterpret_cast<const std::uint8_t*>(file.data()), file.size());
  std::vector<formats::OwnedPack> packs;
  for (int false_marks = 0; rest.size() >= alignment && false_marks < most_false_marks;) {
    sim::Pack pack;
    const sim::PackFault fault = sim::read_any_pack(rest, pack);
    if (fault == sim::PackFault::none) packs.emplace_back(pack);
    if (fault != sim::PackFault::none && fault != sim::PackFault::not_a_pack) ++false_marks;
    rest = rest.subspan(fault == sim::PackFault::none ? sim::any_pack_size(pack.rules) : alignment);
  }
  if (packs.empty()) {
    throw InputError(rom,
                     "this holds no level that framelock can read; give the ROM that "
                     "'framelock-gba rom' wrote for the tester");
  }
  return packs;
}

formats::Scenario scenario_in_rom(const ImportRequest& request, const sim::LogHeader& header) {
  for (const formats::OwnedPack& pack : packs_in_rom(request.rom)) {
    if (sim::level_digest(pack.rules()) == header.level_digest &&
        sim::tuning_digest(pack.rules().tuning) == header.tuning_digest) {
      return with_given_files(request, {pack, static_cast<int>(header.player_count)});
    }
  }
  throw InputError(request.rom,
                   fmt::format("wrong ROM: it lacks the level {} with the tuning {}, as they were "
                               "when {} was recorded",
                               quote(sim::text_of(header.level_name)),
                               quote(sim::text_of(header.tuning_name)), request.file.string()));
}

formats::NamedTuning tuning_of_save(const ImportRequest& request, const sim::LogHeader& header) {
  std::vector<std::string> names;
  for (const formats::NamedTuning& each : formats::built_in_tunings()) names.push_back(each.name);
  if (!request.tuning.empty()) names = {request.tuning};
  for (const std::string& name : names) {
    auto tuning = formats::load_tuning(name, request.overrides);
    if (sim::tuning_digest(tuning.tuning) == header.tuning_digest) return tuning;
  }
  refuse(request, "tuning", sim::text_of(header.tuning_name), request.tuning);
}

formats::Scenario scenario_of_save(const ImportRequest& request, const sim::LogHeader& header) {
  if (!request.rom.empty()) return scenario_in_rom(request, header);
  // The tuning comes first, since the level's digest covers starts that are in the model's units.
  const formats::NamedTuning tuning = tuning_of_save(request, header);
  const std::string_view name = sim::text_of(header.level_name);
  const formats::LevelFile* built_in = levels::built_in_named(name);
  if (!request.level.empty() || built_in) {
    const auto found =
        request.level.empty() ? levels::Found{*built_in} : levels::find(request.level);
    const formats::OwnedPack game(found.level, tuning);
    if (sim::level_digest(game.rules()) == header.level_digest) {
      return {game, static_cast<int>(header.player_count), found.file, tuning.path};
    }
  }
  refuse(request, "level", name, request.level);
}

formats::SavedGame choose_game(const ImportRequest& request, std::vector<std::string>& warnings) {
  const std::string bytes = read_file(request.file, max_save_bytes);
  auto before = formats::parse_game_before(bytes);
  if (before && request.wants_game_before) return *std::move(before);
  formats::SavedGame latest = formats::parse_sav(bytes, request.file);
  if (request.wants_game_before) {
    throw InputError(request.file,
                     "it holds only one game: no other was played, or the latest "
                     "needed its room");
  }
  if (before && latest.blocks.empty()) {
    warnings.emplace_back("the latest game has no frames, so this is the one before it");
    return *std::move(before);
  }
  if (before)
    warnings.emplace_back("it also holds the game before this one; --previous takes that");
  return latest;
}

Imported import_save(const ImportRequest& request) {
  std::vector<std::string> warnings;
  const formats::SavedGame saved = choose_game(request, warnings);
  const formats::Scenario scenario = scenario_of_save(request, saved.header);
  const bool comparable =
      saved.header.state_version == sim::state_version_of(scenario.pack->rules().tuning);
  ReplayBuilder builder(scenario);
  for (const sim::LogBlock& block : saved.blocks) {
    for (std::size_t frame = 0; frame < block.frames; ++frame) builder.add(block.pads[frame]);
    if (comparable) builder.check(block.world_hash);
  }
  Imported imported = std::move(builder).finish(request);
  imported.warnings = std::move(warnings);
  if (!comparable) {
    imported.warnings.emplace_back("its hashes are of another version, and were not checked");
  }
  if (saved.ran_out_of_room) {
    imported.warnings.emplace_back("save RAM filled up, so the replay ends before the game did");
  }
  return imported;
}

Imported import_match(const ImportRequest& request) {
  const formats::Replay match = machines::load_replay(request.file, request.overrides);
  ReplayBuilder builder(with_given_files(request, match.scenario));
  match.for_each_step([&](const formats::Step& step) {
    if (const auto* hold = std::get_if<formats::Hold>(&step)) {
      builder.add(hold->pads, hold->frames);
    } else if (const auto* hash = std::get_if<formats::RecordedHash>(&step)) {
      builder.check(hash->value);
    }
  });
  return std::move(builder).finish(request);
}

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
  formats::ReplayDraft draft{{.level_path = request.level, .game_path = request.game},
                             comment_for(request)};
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

}  // namespace

Imported import_file(const ImportRequest& request) {
  const bool is_save = formats::save_files.has(request.file);
  if (!is_save && (!request.rom.empty() || request.wants_game_before)) {
    throw InputError(request.file, "--rom and --previous are for a save of framelock's own ROM");
  }
  if (formats::bk2_files.has(request.file)) return import_movie(request, formats::parse_bk2);
  if (formats::vbm_files.has(request.file)) return import_movie(request, formats::parse_vbm);
  if (!is_save && !formats::match_files.has(request.file)) {
    throw InputError(request.file, "only .sav, .match, .bk2, .gbmv and .vbm files can be imported");
  }
  if (const auto match = is_save ? protocol::Match{} : machines::read_match_file(request.file);
      match.rom) {
    Imported imported = import_rom_match(request, match);
    imported.draft.comment = comment_for(request);
    return imported;
  }
  if (!request.game.empty()) {
    throw InputError(request.file, "this is a recording of framelock's own ROM; drop --game");
  }
  if (request.skip > 0) {
    throw InputError(request.file, "--skip is for movies; this starts on the game's first frame");
  }
  return is_save ? import_save(request) : import_match(request);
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
