#include "tools/search/survey.h"

#include <algorithm>

#include "tools/search/inputs.h"
#include "tools/search/random_walk.h"

namespace framelock::search {
using sim::Button;
namespace {

constexpr std::uint32_t frames_per_probe = 10;

class Surveyor {
 public:
  Surveyor(const machines::GamePointer& game, const Budget& budget)
      : walk_(game, budget),
        playhead_(walk_.playhead()),
        allowed_(searched_buttons(game->traits())),
        buttons_(game->traits().buttons) {}

  const machines::Playhead& playhead() const { return playhead_; }

  Survey run() {
    const std::vector<std::uint32_t> at_rest = changes_in_walk([] { return sim::Pad{}; });
    const bool knows_buttons = buttons_ != sim::Pad{};
    const std::uint32_t walks = std::max(40 / playhead_.traits().frame_cost, 2U);
    std::vector<std::uint32_t> in_play(at_rest.size());
    for (std::uint32_t walk = 0; walk < walks; ++walk) {
      const auto changes = changes_in_walk([&] {
        if (!knows_buttons && walk_.random().roll(4) == 0) probe_buttons();
        return walk_.random_pad(allowed_);
      });
      std::ranges::transform(changes, in_play, in_play.begin(), std::plus{});
    }

    Survey survey{buttons_ == sim::Pad{} ? allowed_ : buttons_};
    for (std::size_t column = formats::first_game_column; column < at_rest.size(); ++column) {
      if (is_in_pose(column)) continue;
      survey.changes_while_idle = survey.changes_while_idle || at_rest[column] > 1;
      if (in_play[column] * RandomWalk::seldom < walks * RandomWalk::frames) {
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
    std::vector<std::int64_t> before;
    std::vector<std::uint32_t> changes(playhead_.columns().traced().size());
    walk_.play(next_pad, [&] {
      std::vector<std::int64_t> now = values();
      for (std::size_t i = 0; i < before.size(); ++i) changes[i] += now[i] != before[i] ? 1 : 0;
      before = std::move(now);
    });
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
    const sim::Pad base = walk_.random().roll(2) == 0 ? sim::Pad{} : right_pad;
    const std::vector<std::int64_t> without = after(base);
    for (std::size_t bit = 0; bit < sim::button_names.size(); ++bit) {
      const auto button = static_cast<Button>(bit);
      if (!allowed_.held(button) || buttons_.held(button)) continue;
      // LEFT would cancel RIGHT, so it is compared with no button.
      const bool has_effect = button == Button::left ? after(left_pad) != after({})
                                                     : after(base.with(button)) != without;
      if (has_effect) buttons_ = buttons_.with(button);
    }
  }

  RandomWalk walk_;
  machines::Playhead& playhead_;
  sim::Pad allowed_;
  sim::Pad buttons_;
};

}  // namespace

Survey Survey::of(const machines::GamePointer& game, const Budget& budget) {
  Surveyor surveyor(game, budget);
  const machines::SearchHints* hints = surveyor.playhead().hints();
  if (hints == nullptr) return surveyor.run();
  return {.buttons = game->traits().buttons, .changes_while_idle = hints->changes_while_idle()};
}

}  // namespace framelock::search
