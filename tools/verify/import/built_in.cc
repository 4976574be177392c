#include <fmt/core.h>

#include <algorithm>

#include "tools/base/error.h"
#include "tools/base/file.h"
#include "tools/base/text.h"
#include "tools/formats/kinds.h"
#include "tools/formats/movies/sav.h"
#include "tools/formats/tuning_file.h"
#include "tools/machines/loader/find_level.h"
#include "tools/machines/loader/load_replay.h"
#include "tools/verify/import/importers.h"
#include "tools/verify/import/replay_builder.h"

namespace framelock::importer {
namespace {

constexpr std::size_t max_save_bytes = std::size_t{1} << 20;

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

}  // namespace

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

}  // namespace framelock::importer
