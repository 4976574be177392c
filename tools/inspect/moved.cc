#include "tools/inspect/moved.h"

#include <algorithm>
#include <cmath>
#include <list>

#include "tools/base/error.h"
#include "tools/inspect/play_through.h"
#include "tools/machines/playhead.h"

namespace framelock::inspect {
using machines::Playhead;
namespace {

using Values = std::vector<std::optional<std::int64_t>>;

struct Copy {
  sim::Pad lacks;
  Playhead playhead;
};

class MoveFinder {
 public:
  MoveFinder(const machines::Playable& playable, std::span<const symbols::ListedVariable> variables)
      : replay_(playable.replay), variables_(variables), playhead_(playable.game) {
    for (const symbols::ListedVariable& variable : variables) {
      counts_.push_back({{&variable, {}, HUGE_VAL, -HUGE_VAL}});
    }
    const sim::Pad used = buttons_used();
    if (used == sim::Pad{}) {
      throw InputError(replay_.path, "it holds no button, so nothing can be moved by one");
    }
    for (std::uint16_t bit = 1; bit <= used.bits; bit <<= 1) {
      if ((used.bits & bit) != 0) copies_.push_back({{bit}, Playhead(playable.game)});
    }
    if (copies_.size() > 1) copies_.push_back({used, Playhead(playable.game)});
  }

  Moves run() {
    playhead_.check_lines(replay_.for_each_step, replay_.path);
    replay_.for_each_step([&](const formats::Step& step) {
      if (std::holds_alternative<formats::Set>(step)) {
        in_each_copy([&](Copy& copy) { copy.playhead.perform(step, replay_.path); });
      }
      playhead_.perform(step, replay_.path,
                        [&](const formats::Hold& hold) { compare_frame(hold.pads[0]); });
    });
    Moves moves;
    for (const MoveCount& count : counts_) {
      if (count.was_refused) moves.refused.push_back(count.moved.variable);
      if (count.differs && !count.was_refused) moves.moved.push_back(count.moved);
    }
    return moves;
  }

 private:
  struct MoveCount {
    Moved moved;
    bool differs = false;
    bool was_refused = false;
    std::optional<std::int64_t> last = {};
  };

  sim::Pad buttons_used() const {
    sim::Pad used;
    replay_.for_each_step([&](const formats::Step& step) {
      if (const auto* hold = std::get_if<formats::Hold>(&step)) used.bits |= hold->pads[0].bits;
    });
    return used;
  }

  // Drops a copy that crashes without its button, or that lacks what the replay sets.
  void in_each_copy(const auto& action) {
    copies_.remove_if([&](Copy& copy) {
      try {
        action(copy);
        return false;
      } catch (const std::runtime_error&) {
        return true;
      }
    });
  }

  Values read(Playhead& playhead) const {
    symbols::Reader reader(console_of(playhead));
    Values values;
    for (const symbols::ListedVariable& variable : variables_)
      values.push_back(reader.read(variable.watch));
    return values;
  }

  void compare_frame(sim::Pad pad) {
    const Values values = read(playhead_);
    symbols::Reader reader(console_of(playhead_));
    for (std::size_t i = 0; i < values.size(); ++i) {
      counts_[i].was_refused |= !values[i] && reader.refuses(variables_[i].watch);
      if (!values[i]) continue;
      Moved& moved = counts_[i].moved;
      const double number = variables_[i].watch.format().number(*values[i]);
      moved.lowest = std::min(moved.lowest, number);
      moved.highest = std::max(moved.highest, number);
      moved.changes += std::exchange(counts_[i].last, values[i]) != values[i] ? 1 : 0;
    }
    in_each_copy([&](Copy& copy) {
      copy.playhead.play({1, {sim::Pad{static_cast<std::uint16_t>(pad.bits & ~copy.lacks.bits)}}});
      const Values others = read(copy.playhead);
      for (std::size_t i = 0; i < values.size(); ++i) {
        if (!values[i] || !others[i] || values[i] == others[i]) continue;
        counts_[i].differs = true;
        if (std::has_single_bit(copy.lacks.bits)) counts_[i].moved.by.bits |= copy.lacks.bits;
      }
    });
  }

  const formats::Replay& replay_;
  std::span<const symbols::ListedVariable> variables_;
  Playhead playhead_;
  std::list<Copy> copies_;
  std::vector<MoveCount> counts_;
};

}  // namespace

Moves find_moved(const machines::Playable& playable,
                 std::span<const symbols::ListedVariable> variables) {
  return MoveFinder(playable, variables).run();
}

}  // namespace framelock::inspect
