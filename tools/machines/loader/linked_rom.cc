#include "tools/machines/loader/linked_rom.h"

#include <fmt/core.h>

#include <algorithm>

#include "tools/base/error.h"
#include "tools/base/file.h"
#include "tools/formats/game_file.h"
#include "tools/formats/provenance.h"
#include "tools/gba/emulator/version.h"
#include "tools/machines/interfaces.h"
#include "tools/machines/kinds.h"
#include "tools/machines/loader/load_setup.h"
#include "tools/machines/playhead.h"
#include "tools/machines/portable/cartridge_image.h"

namespace framelock::machines {
namespace {

constexpr int fewest_linked = 2;

static_assert(protocol::max_save_bytes == formats::max_save_file_bytes);

// A player who joins does not yet know the number of players, so this takes the fewest that the
// set-up allows.
SetupPointer setup_for_any_room(formats::Scenario scenario) {
  for (scenario.player_count = fewest_linked;; ++scenario.player_count) {
    try {
      return load_setup(scenario);
    } catch (const InputError&) {
      if (scenario.player_count == sim::max_players) throw;
    }
  }
}

formats::Scenario without_setup(formats::Scenario scenario) {
  scenario.player_count = fewest_linked;
  scenario.setup.emplace();
  return scenario;
}

// The digest covers what the set-up plays, and not how it is written.
std::string start_of(const Emulated::Identity& identity, const formats::Scenario& scenario) {
  const SetupPointer setup = setup_for_any_room(scenario);
  return start_digest(identity.settings,
                      setup ? setup->digest() : formats::InputSummary().digest());
}

}  // namespace

LinkedRom::LinkedRom(Loader& loader, formats::Scenario scenario)
    : loader_(loader),
      scenario_(std::move(scenario)),
      game_(loader_.open_consoles(without_setup(scenario_))) {
  const auto own = game_->as<Emulated>()->identity();
  identity_ = {.name = formats::load_game_file(scenario_.game_path).rom.path.filename().string(),
               .digest = own.code,
               .emulator = emulator::emulator_version(),
               .cable_version = emulator::cable_version,
               .start = start_of(own, scenario_)};
}

std::optional<std::string> LinkedRom::tick_of(const protocol::RomIdentity& played) const {
  if (played.digest != identity_.digest || played.start == identity_.start) return std::nullopt;
  for (const char* tick : {"keys", "keys-once", "frame"}) {
    GameSource source = read_source(without_setup(scenario_));
    source.file.tick = tick;
    const auto game = open_rom(std::make_shared<GameSource>(std::move(source)));
    if (start_of(game->with(loader_.overrides())->as<Emulated>()->identity(), scenario_) ==
        played.start)
      return tick;
  }
  return std::nullopt;
}

std::filesystem::path LinkedRom::setup() const {
  return formats::load_game_file(scenario_.game_path).setup.path;
}

std::string LinkedRom::own_save() const {
  const auto [path, line] = formats::load_game_file(scenario_.game_path).save;
  return path.empty() ? "" : read_file(path, protocol::max_save_bytes);
}

formats::Scenario LinkedRom::scenario_with(std::span<const std::string> saves) const {
  formats::Scenario scenario = scenario_;
  scenario.seat(saves);
  scenario.keep(loader_.overrides());
  return scenario;
}

emulator::ByteView LinkedRom::image() const { return game_->as<Emulated>()->image().bytes(); }

Startup LinkedRom::startup() const {
  if (!has_cartridge_header(image()))
    throw InputError(scenario_.game_path,
                     "a browser plays only a ROM whose header starts with a branch");
  Startup startup = game_->as<Emulated>()->startup(setup_for_any_room(scenario_).get());
  startup.start = identity_.start;
  startup.game_file = scenario_.game_path.filename().string();
  startup.key_lines = scenario_with({}).keys;
  return startup;
}

std::unique_ptr<LiveMachine> LinkedRom::switch_on(std::span<const std::string> saves) const try {
  return Playhead(loader_.open_consoles(scenario_with(saves))).machine().as<Display>()->go_live();
} catch (const Fault& fault) {
  throw InputError(scenario_.game_path, fmt::format("its set-up failed: {}", fault.what()));
}

}  // namespace framelock::machines
