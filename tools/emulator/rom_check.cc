#include "tools/emulator/rom_check.h"

#include <fmt/core.h>

#include <array>

#include "sim/field_text.h"
#include "sim/fields.h"
#include "sim/tick.h"

namespace framelock::emulator {
namespace {

// The largest level takes the ROM a few seconds to check.
constexpr int max_idle_frames = 20 * 60;

Bytes rom_for(const Script& script) {
  return script.player_count == 1 ? game_rom({&script.game, 1}, gba::Boot::scripted)
                                  : replay_rom(script);
}

std::string shown(const sim::Field& field, std::int32_t raw, const sim::Model& model) {
  const bool is_choice = field.kind == sim::Field::Kind::choice;
  if (is_choice && static_cast<std::size_t>(raw) >= field.choices.size())
    return std::to_string(raw);
  std::array<char, sim::max_value_text> text{};
  return {text.data(),
          sim::write_shown(text.data(), field, sim::shown_value(field, raw, model.scale))};
}

std::string describe(const sim::FieldDifference& difference, std::size_t frame,
                     const Script& script) {
  const sim::Field& field = *difference.field;
  const std::string player =
      difference.player == 0 ? "" : fmt::format(", player {}", difference.player);
  return fmt::format("frame {} of {}{}: {} is {} on the host and {} in the ROM", frame,
                     script.pads.size(), player, field.name,
                     shown(field, difference.first, script.game.model()),
                     shown(field, difference.second, script.game.model()));
}

}  // namespace

RomCheck::RomCheck(const Script& script, Console::Options options)
    : script_(script),
      console_(rom_for(script), options),
      on_host_(sim::start_world(script.game.rules(), script.player_count)) {
  if (script.player_count > 1) return;
  console_.feed_keypad([this] {
    const std::size_t frame = console_.probe().pads_taken;
    return frame < script_.pads.size() ? script_.pads[frame][0] : sim::Pad{};
  });
}

bool RomCheck::step() {
  const auto is_over = [this] { return failure_ || worlds_compared_ > script_.pads.size(); };
  if (is_over()) return false;
  console_.run_frame();
  if (++idle_frames_ > max_idle_frames) {
    failure_ = fmt::format("frame {} of {}: the ROM never played it", worlds_compared_,
                           script_.pads.size());
  }
  while (!is_over()) {
    const auto in_rom = feed_.next(console_.probe());
    if (!in_rom) return true;
    compare(*in_rom);
  }
  return false;
}

std::optional<std::string> RomCheck::finish() {
  while (step()) continue;
  return failure_;
}

void RomCheck::compare(const sim::World& in_rom) {
  const std::size_t frame = worlds_compared_++;
  idle_frames_ = 0;
  if (frame > 0) sim::tick(on_host_, script_.game.rules(), script_.pads[frame - 1]);
  if (const auto difference = sim::first_difference(on_host_, in_rom)) {
    failure_ = describe(*difference, frame, script_);
  }
}

}  // namespace framelock::emulator
