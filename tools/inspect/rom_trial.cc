#include "tools/inspect/rom_trial.h"

#include <functional>
#include <memory>
#include <vector>

#include "tools/base/error.h"
#include "tools/machines/kinds.h"
#include "tools/machines/rom/rom_files.h"

namespace framelock::inspect {
namespace {

constexpr std::uint32_t ticks_in_menus = 480;
constexpr std::uint32_t ticks_of_trial = 720;

// START and A lead through most menus. START would pause the game after them.
sim::Pad trial_pad(std::uint32_t tick) {
  const std::uint32_t beat = tick % 60;
  const bool is_in_menus = tick < ticks_in_menus;
  const sim::Pad pad = is_in_menus ? sim::Pad{} : sim::Pad{}.with(sim::Button::right);
  if (beat >= 20 && beat < 24 && is_in_menus) return pad.with(sim::Button::start);
  return beat >= 50 && beat < 54 ? pad.with(sim::Button::a) : pad;
}

// These engines read the keys during start-up too.
std::vector<std::string> likely_ticks(const machines::RomFiles& files) {
  std::vector<std::string> ticks;
  const auto offer = [&](const std::string& kind, const std::string& function, auto look_up) {
    try {
      std::invoke(look_up, files.symbols_for("a tick function"), function);
      ticks.push_back(kind + " " + function);
    } catch (const InputError&) {
      return;  // it is built with another engine
    }
  };
  offer("call", "bn::core::update", &symbols::Symbols::function_symbols);
  offer("keys after", "agb::input::ButtonController::new", &symbols::Symbols::function_code);
  ticks.emplace_back("keys");
  return ticks;
}

RomTrial try_tick(formats::GameFile file, const std::string& tick) {
  file.tick = tick;
  RomTrial trial{tick};
  try {
    machines::Playhead playhead(machines::open_rom(
        std::make_shared<machines::GameSource>(machines::GameSource{std::move(file)})));
    TickLog& log = trial.log.emplace(playhead);
    while (playhead.frame() < ticks_of_trial) {
      playhead.play({1, {trial_pad(playhead.frame())}});
      log.add(playhead);
    }
  } catch (const machines::Fault& fault) {
    trial.fault = fault.what();
  }
  return trial;
}

bool keeps_ticking(const RomTrial& trial) {
  constexpr std::size_t fewest_ticks = 15;
  return trial.log && trial.log->ticks() >= fewest_ticks;
}

// A game that has lagged may catch up with two ticks in one frame, but only now and then.
bool ticks_twice_a_frame(const RomTrial& trial) {
  return trial.log && trial.log->ticks_within_a_frame() * 20 > trial.log->ticks();
}

}  // namespace

RomTrial try_rom(formats::GameFile file) {
  constexpr double longest_intro_seconds = 120;
  file.timeout_seconds = longest_intro_seconds;
  const auto files = machines::RomFiles::of(file);
  for (const std::string& tick : likely_ticks(*files)) {
    RomTrial trial = try_tick(file, tick);
    if (tick.starts_with("keys") && ticks_twice_a_frame(trial)) trial = try_tick(file, "keys-once");
    if (keeps_ticking(trial)) return trial;
  }
  return try_tick(file, "frame");
}

}  // namespace framelock::inspect
