#include "tools/search/survey.h"

#include <algorithm>
#include <functional>

#include "tools/base/hash.h"
#include "tools/search/inputs.h"
#include "tools/search/random.h"

namespace framelock::search {
using sim::Button;
namespace {

constexpr std::uint32_t frames_per_probe = 10;

// Plays a few seconds from an origin, to see what changes. It is the same on every run.
class RandomWalk {
 public:
  static constexpr std::uint32_t frames = 240;
  static constexpr std::uint32_t seldom = 20;  // frames for each change

  // `budget` must outlive the walk.
  RandomWalk(const Origin& origin, const Budget& budget)
      : budget_(budget), playhead_(origin.playhead()), start_(playhead_.bookmark()) {}

  machines::Playhead& playhead() { return playhead_; }
  Random& random() { return random_; }

  sim::Pad random_pad(sim::Pad buttons) {
    return limited_to(buttons,
                      {static_cast<std::uint16_t>(random_.roll(1024) & random_.roll(1024))});
  }

  // Holds each pad for a while, calling `look` at the start and after each frame. A crash ends it.
  void play(const std::function<sim::Pad()>& next_pad, const std::function<void()>& look) {
    const std::uint32_t end = start_.frame + frames;
    playhead_.go_to(start_);
    look();
    try {
      while (playhead_.frame() < end && budget_.has_time()) {
        const sim::Pad pad = next_pad();
        playhead_.play({1 + random_.roll(24), {pad}}, [&] {
          look();
          return playhead_.frame() < end;
        });
      }
    } catch (const machines::Fault& fault) {
      if (fault.is_slow) throw;
    }
  }

 private:
  const Budget& budget_;
  machines::Playhead playhead_;
  machines::Bookmark start_;
  Random random_{1};
};

class Surveyor {
 public:
  Surveyor(const Origin& origin, const Budget& budget)
      : walk_(origin, budget),
        playhead_(walk_.playhead()),
        allowed_(searched_buttons(playhead_.traits())),
        buttons_(playhead_.traits().buttons) {}

  Survey run() {
    if (const machines::SearchHints* hints = playhead_.hints())
      return {.buttons = buttons_, .changes_while_idle = hints->changes_while_idle()};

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
      if (is_in_pose(playhead_.columns(), column)) continue;
      survey.changes_while_idle = survey.changes_while_idle || at_rest[column] > 1;
      if (in_play[column] * RandomWalk::seldom < walks * RandomWalk::frames) {
        survey.counters.push_back(column);
      } else if (at_rest[column] <= 1) {
        survey.timers.push_back(column);
      }
    }
    return survey;
  }

 private:
  std::vector<std::int64_t> values() {
    std::vector<std::int64_t> raws;
    for (const formats::Value value : playhead_.row(0)) raws.push_back(value.raw);
    raws[formats::buttons_column] = 0;
    return raws;
  }

  // Returns how often each column changes.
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

bool is_in_pose(const formats::Columns& all, std::size_t column) {
  return column == all.x || column == all.y || column == all.vx || column == all.vy ||
         column == all.on_ground || column == all.status;
}

Survey Survey::of(const Origin& origin, const Budget& budget) {
  return Surveyor(origin, budget).run();
}

HiddenState::HiddenState(const Origin& origin, sim::Pad buttons, const Budget& budget) {
  constexpr int walks = 3;
  RandomWalk walk(origin, budget);
  machines::Bytes before;
  machines::Bytes now;
  machines::Bytes changes;  // of each byte, in one walk
  static_assert(RandomWalk::frames <= UINT8_MAX);
  const auto count_changes = [&] {
    std::swap(before, now);
    now.clear();
    walk.playhead().machine().dump(now);
    changes.resize(std::max(changes.size(), now.size()));
    const std::size_t shared = std::min(before.size(), now.size());
    for (std::size_t at = 0; at < shared; ++at) changes[at] += before[at] != now[at] ? 1 : 0;
  };
  const auto mask_changing = [&](sim::Pad pressed, std::uint32_t most_changes) {
    now.clear();
    changes.clear();
    walk.play([&] { return walk.random_pad(pressed); }, count_changes);
    mask_.resize(std::max(mask_.size(), changes.size()), UINT8_MAX);
    for (std::size_t at = 0; at < changes.size(); ++at) {
      if (changes[at] > most_changes) mask_[at] = 0;
    }
  };
  mask_changing({}, 1);
  has_clock_ = std::ranges::count(mask_, 0) > 0;
  for (int i = 0; i < walks; ++i) mask_changing(buttons, RandomWalk::frames / RandomWalk::seldom);
}

std::uint64_t HiddenState::hash(const machines::Machine& machine) const {
  thread_local machines::Bytes bytes;
  bytes.clear();
  machine.dump(bytes);
  std::ranges::transform(bytes, mask_, bytes.begin(), std::bit_and<std::uint8_t>{});
  return hash_of(bytes);
}

}  // namespace framelock::search
