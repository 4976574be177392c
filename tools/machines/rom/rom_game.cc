#include "tools/machines/kinds.h"

#include "tools/base/error.h"
#include "tools/machines/playhead.h"
#include "tools/machines/rom/export_startup.h"
#include "tools/machines/rom/live_rom.h"
#include "tools/machines/rom/rom_machine.h"

namespace framelock::machines {
namespace {

constexpr std::uint32_t frame_cost_of_a_console = 4000;

Traits traits_of(const LoadedRom& rom) {
  Traits traits = rom.source->traits();
  traits.snapshots = Snapshots::whole;
  traits.frame_cost = frame_cost_of_a_console * rom.seats();
  if (rom.watched.empty() && traits.rules.screens == 0)
    traits.rules.screens = formats::GameRules::last_frame_only;
  return traits;
}

class RomGame final : public Game,
                      public Emulated,
                      public DebugInfo,
                      public std::enable_shared_from_this<RomGame> {
 public:
  explicit RomGame(TunedPointer tuned, SetupPointer setup = {})
      : Game(traits_of(*tuned->rom), std::move(setup)), tuned_(std::move(tuned)) {}

  std::unique_ptr<Machine> switch_on(const formats::StepSource&) const override {
    return rom().seats() > 1 ? start_linked_machine(tuned_) : start_single_machine(tuned_);
  }

  std::vector<formats::TuningKey> keys() const override {
    std::call_once(keys_once_, [&] { keys_ = read_keys(); });
    return keys_;
  }

  GamePointer with(formats::Overrides overrides) const override {
    std::vector values = tuned_->key_values;
    std::uint32_t drop_percent = tuned_->drop_percent;
    const formats::TuningKey drops = formats::cable_key();
    for (const auto& [target, value] : overrides) {
      if (target.is(formats::cable, drops.name)) drop_percent = drops.parse(value);
      for (std::size_t key = 0; const LoadedRom::Key& each : rom().keys) {
        if (target.is(traits().owner, each.name)) values[key] = each.parse(value);
        ++key;
      }
    }
    // This game may already have played its set-up.
    if (values == tuned_->key_values && drop_percent == tuned_->drop_percent) {
      return shared_from_this();
    }
    return make(tuned_->rom, std::move(values), drop_percent, setup());
  }

  formats::Provenance provenance() const override {
    formats::Provenance provenance = Game::provenance();
    provenance.code = rom().digest;
    provenance.emulator = emulator::mgba_version;
    if (rom().seats() > 1 && tuned_->drop_percent > 0) {
      provenance.values.emplace_back("cable.drop_percent", std::to_string(tuned_->drop_percent));
    }
    for (const Bytes& save : rom().saves) {
      if (save.empty()) continue;
      provenance.setup =
          formats::digest_of(provenance.setup + std::string(save.begin(), save.end()));
    }
    return provenance;
  }

  std::unique_ptr<LiveMachine> power_on() const override {
    return start_live(tuned_, {}, InputQueue());
  }

  Identity identity() const override {
    std::string keys;
    for (std::size_t key = 0; key < rom().keys.size(); ++key) {
      if (const auto value = tuned_->key_values[key]) {
        keys += fmt::format(" {}={}", rom().keys[key].name, *value);
      }
    }
    return {rom().digest, settings_digest(rom().sync, tuned_->drop_percent, keys)};
  }

  emulator::RomImage image() const override { return rom().files.image; }
  Startup startup(const Setup* setup) const override { return startup_of(*tuned_, setup); }

  const symbols::Symbols* symbols() const override { return rom().files.symbols.get(); }

  std::span<const symbols::Part> parts_of(std::string_view column) const override {
    const std::size_t watch = rom().columns.find(column).value_or(0) - formats::first_game_column;
    if (watch >= rom().watched.size()) return {};
    return rom().watched[watch].parts;
  }

  GamePointer with_build(const std::filesystem::path& elf) const override {
    const auto source = std::make_shared<GameSource>(*rom().source);
    source->file.rom.path = elf;
    source->file.elf = {};
    const std::shared_ptr<const RomFiles> files = RomFiles::of(source->file);
    drop_entries_lacking_in(files->symbols_for("--against"), source->file);
    std::vector<formats::Override> given{{{std::string(formats::cable), formats::cable_key().name},
                                          std::to_string(tuned_->drop_percent)}};
    for (std::size_t key = 0; const LoadedRom::Key& each : rom().keys) {
      if (const auto raw = tuned_->key_values[key++])
        given.push_back({{std::string(traits().owner), each.name}, each.format(*raw)});
    }
    return open_rom(source, rom().layout)->with(given)->after(setup());
  }

  static GamePointer make(std::shared_ptr<const LoadedRom> rom,
                          std::vector<std::optional<std::int64_t>> values,
                          std::uint32_t drop_percent, SetupPointer setup = {}) {
    const auto tuned = std::make_shared<TunedRom>();
    tuned->rom = std::move(rom);
    tuned->key_values = std::move(values);
    tuned->drop_percent = drop_percent;
    return std::make_shared<RomGame>(tuned, std::move(setup));
  }

 private:
  const LoadedRom& rom() const { return *tuned_->rom; }
  std::shared_ptr<Game> copy() const override { return std::make_shared<RomGame>(tuned_); }

  // The game's own values are those that it has when its set-up ends.
  std::vector<formats::TuningKey> read_keys() const {
    std::vector values = tuned_->key_values;
    if (std::ranges::count(values, std::optional<std::int64_t>()) > 0) {
      try {
        Playhead playhead(shared_from_this());
        const RomRunner& runner = static_cast<RomMachine&>(playhead.machine()).runner();
        for (std::size_t key = 0; key < values.size(); ++key) {
          if (!values[key]) values[key] = runner.read_key(key);
        }
      } catch (const Fault&) {  // NOLINT(bugprone-empty-catch)
        // Every replay will report it.
      }
    }
    std::vector<formats::TuningKey> keys;
    for (const LoadedRom::Key& key : rom().keys) {
      keys.push_back(key);
      const std::optional<std::int64_t> raw = values[keys.size() - 1];
      keys.back().value = raw ? key.format(*raw) : "-";
    }
    return keys;
  }

  TunedPointer tuned_;
  mutable std::once_flag keys_once_;
  mutable std::vector<formats::TuningKey> keys_;
};

}  // namespace

GamePointer open_rom(const SourcePointer& source, const std::optional<StateLayout>& state) {
  const auto rom = std::make_shared<const LoadedRom>(source, state);
  GamePointer game =
      RomGame::make(rom, std::vector<std::optional<std::int64_t>>(rom->keys.size()), 0);
  for (const formats::GameFile::Entry& entry : source->file.keys) {
    if (!entry.value) continue;
    const formats::Override given{{std::string(formats::own_game), entry.name}, *entry.value};
    game = at_line(source->file.path, entry.line, [&] { return game->with({&given, 1}); });
  }
  return game;
}

}  // namespace framelock::machines
