#include "tools/workbench/survey.h"

#include <algorithm>

#include "tools/machines/playhead.h"
#include "tools/workbench/dice.h"

namespace framelock::workbench {
using machines::Playhead;
using sim::Button;
namespace {

constexpr std::uint32_t frames_per_walk = 240;
constexpr std::uint32_t frames_per_probe = 10;

// START and SELECT seldom do anything but pause.
constexpr sim::Pad likely_buttons{sim::Pad::all_buttons ^
                                  sim::Pad{}.with(Button::start).with(Button::select).bits};

class Surveyor {
 public:
  Surveyor(const machines::GamePointer& game, const Budget& budget)
      : budget_(budget),
        playhead_(game),
        start_(playhead_.bookmark()),
        buttons_(game->traits().buttons) {}

  Survey run() {
    const std::vector<std::uint32_t> at_rest = changes_in_walk([] { return sim::Pad{}; });
    const bool knows_buttons = buttons_ != sim::Pad{};
    const sim::Pad tried = knows_buttons ? buttons_ : likely_buttons;
    const std::uint32_t walks = std::max(40 / playhead_.traits().frame_cost, 2U);
    std::vector<std::uint32_t> in_play(at_rest.size());
    for (std::uint32_t walk = 0; walk < walks; ++walk) {
      const auto changes = changes_in_walk([&] {
        if (!knows_buttons && dice_.roll(4) == 0) probe_buttons();
        return sim::Pad{
            static_cast<std::uint16_t>(dice_.roll(1024) & dice_.roll(1024) & tried.bits)};
      });
      std::ranges::transform(changes, in_play, in_play.begin(), std::plus{});
    }

    Survey survey{buttons_ == sim::Pad{} ? likely_buttons : buttons_};
    for (std::size_t column = formats::first_game_column; column < at_rest.size(); ++column) {
      if (is_in_pose(column)) continue;
      constexpr std::uint32_t seldom = 20;  // frames for each change
      survey.is_restless = survey.is_restless || at_rest[column] > 1;
      if (in_play[column] * seldom < walks * frames_per_walk) {
        survey.landmarks.push_back(column);
      } else if (at_rest[column] <= 1) {
        survey.timers.push_back(column);
      }
    }
    return survey;
  }

 private:
  bool is_in_pose(std::size_t column) const {
    const formats::Columns& all = playhead_.columns();
    return column == all.x || column == all.y || column == all.vx || column == all.vy ||
           column == all.on_ground || column == all.status;
  }

  std::vector<std::int64_t> values() {
    std::vector<std::int64_t> raws;
    for (const formats::Value value : playhead_.row(0)) raws.push_back(value.raw);
    raws[formats::buttons_column] = 0;
    return raws;
  }

  // How often each column changes.
  std::vector<std::uint32_t> changes_in_walk(const std::function<sim::Pad()>& next_pad) {
    playhead_.go_to(start_);
    std::vector<std::int64_t> before = values();
    std::vector<std::uint32_t> changes(before.size());
    try {
      while (playhead_.frame() < frames_per_walk && budget_.has_time()) {
        const sim::Pad pad = next_pad();
        playhead_.play({1 + dice_.roll(24), {pad}}, [&] {
          const std::vector<std::int64_t> now = values();
          for (std::size_t i = 0; i < now.size(); ++i) changes[i] += now[i] != before[i] ? 1 : 0;
          before = now;
          return true;
        });
      }
    } catch (const machines::Fault& fault) {
      if (fault.is_slow) throw;
    }
    return changes;
  }

  void probe_buttons() {
    const machines::Bookmark here = playhead_.bookmark();
    const auto after = [&](sim::Pad pad) {
      playhead_.play({frames_per_probe, {pad}});
      std::vector<std::int64_t> result = values();
      playhead_.go_to(here);
      return result;
    };
    // Some buttons only work together with a direction.
    const sim::Pad base = dice_.roll(2) == 0 ? sim::Pad{} : sim::Pad{}.with(Button::right);
    const std::vector<std::int64_t> without = after(base);
    for (std::size_t bit = 0; bit < sim::button_names.size(); ++bit) {
      const auto button = static_cast<Button>(bit);
      if (likely_buttons.held(button) && !buttons_.held(button) &&
          after(base.with(button)) != without) {
        buttons_ = buttons_.with(button);
      }
    }
  }

  const Budget& budget_;
  Playhead playhead_;
  machines::Bookmark start_;
  sim::Pad buttons_;
  Dice dice_{1};
};

}  // namespace

Survey Survey::of(const machines::GamePointer& game, const Budget& budget) {
  const machines::Traits& traits = game->traits();
  if (!traits.has_full_pose) return Surveyor(game, budget).run();
  return {.buttons = traits.buttons, .is_restless = traits.is_restless};
}

}  // namespace framelock::workbench
