#include "tools/cartridge/crosscheck/crosscheck.h"

#include <fmt/core.h>

#include <algorithm>

#include "tools/base/error.h"
#include "tools/cartridge/crosscheck/rom_check.h"
#include "tools/machines/loader/load_setup.h"
#include "tools/machines/playhead.h"

namespace framelock::crosscheck {
using machines::Playhead;
namespace {

std::optional<std::string> difference_between(Playhead& host, Playhead& rom) {
  const machines::Bytes on_host = host.machine().as<machines::StateStruct>()->state_bytes();
  const machines::Bytes in_rom = rom.machine().as<machines::StateStruct>()->state_bytes();
  if (on_host == in_rom) return std::nullopt;
  for (std::size_t column = formats::first_game_column; column < host.columns().traced().size();
       ++column) {
    if (host.read({0, column}).raw == rom.read({0, column}).raw) continue;
    return fmt::format("{} is {} on the host and {} in the ROM", host.columns()[column].name,
                       host.text({0, column}), rom.text({0, column}));
  }
  const auto [first, second] = std::ranges::mismatch(on_host, in_rom);
  return fmt::format(
      "byte {} of the state, which no field covers, is {} on the host and {} in the ROM",
      first - on_host.begin(), *first, *second);
}

class SideBySide {
 public:
  SideBySide(const formats::Replay& replay, machines::Loader& loader)
      : host_(loader.load(replay).game), rom_(loader.open_consoles(replay.scenario)) {}

  void play(const formats::StepSource& steps, const std::filesystem::path& file,
            std::string_view stage) {
    const auto compare = [&](std::size_t line) {
      const auto difference = difference_between(host_, rom_);
      if (!difference) return;
      machines::Fault fault(
          fmt::format("{}{}", frames_ == 0 ? "at the start, " : stage, *difference));
      fault.frame = host_.frame();
      fault.line = line;
      throw std::move(fault);
    };
    host_.check_lines(steps, file);
    compare(0);
    steps([&](const formats::Step& step) {
      host_.perform(step, file, [&](const formats::Hold& hold) {
        rom_.play({1, hold.pads, hold.line});
        ++frames_;
        compare(hold.line);
      });
      if (!std::holds_alternative<formats::Hold>(step) &&
          !std::holds_alternative<formats::Wait>(step)) {
        rom_.perform(step, file);
      }
    });
  }

  void begin_trace() {
    for (Playhead* each : {&host_, &rom_}) each->perform(formats::TraceFromHere{}, {});
  }

  std::uint32_t frames() const { return frames_; }

 private:
  Playhead host_;
  Playhead rom_;
  std::uint32_t frames_ = 0;
};

// Plays a replay, set-up included, on a user's core and in its ROM. It throws a Fault where their
// states first differ, and otherwise returns the number of frames.
std::uint32_t check_core_against_rom(const formats::Replay& replay, machines::Loader& loader) {
  const auto refuse = [&](std::string_view why) {
    throw InputError(replay.path, replay.game_line, why);
  };
  const machines::GameSource source = machines::read_source(replay.scenario);
  if (source.file.state.empty()) {
    refuse(
        "only a game file with a core, a rom and a state has two sides to compare; check this "
        "replay with `framelock verify`");
  }
  if (replay.scenario.player_count > 1 || source.level || replay.scenario.starts[0]) {
    refuse("a core's ROM is compared for one player, in the level that is built into it");
  }
  formats::Replay from_power_on = replay;
  from_power_on.scenario.setup.emplace();
  SideBySide both(from_power_on, loader);
  if (const machines::SetupPointer last = machines::load_setup(replay.scenario)) {
    for (const machines::Setup* setup : last->chain()) {
      both.play(formats::source_of(setup->steps), setup->path, "in the set-up, ");
      both.begin_trace();
    }
  }
  both.play(replay.for_each_step, replay.path, "");
  return both.frames();
}

}  // namespace

verify::Verdict check(const std::filesystem::path& replay, machines::Loader& loader) {
  return verify::Verdict::of(replay, [&](verify::Verdict& verdict) {
    verdict.needs_golden = false;
    try {
      const machines::Playable playable = loader.load(replay);
      if (!playable.replay.scenario.pack) {
        verdict.playthrough.frames = check_core_against_rom(playable.replay, loader);
        return;
      }
      const cartridge::RomReplay in_rom = cartridge::RomReplay::of(playable);
      verdict.playthrough.frames = static_cast<std::uint32_t>(in_rom.pads.size());
      if (const auto failure = RomCheck(in_rom).finish())
        verdict.playthrough.fault.emplace(*failure);
    } catch (const machines::Fault& fault) {
      verdict.playthrough.fault = fault;
    }
  });
}

}  // namespace framelock::crosscheck
