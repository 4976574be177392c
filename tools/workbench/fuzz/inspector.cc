#include "tools/workbench/fuzz/inspector.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "tools/formats/text.h"

namespace framelock::workbench {
using machines::Playhead;
namespace {

// A core's snapshot opens with its struct, so the offset is one in that.
std::string describe_difference(const machines::Bytes& a, const machines::Bytes& b) {
  return fmt::format("some state is kept outside the state: a restored copy differed at byte {}",
                     std::ranges::mismatch(a, b).in1 - a.begin());
}

class Inspector {
 public:
  Inspector(Playhead& playhead, std::span<const formats::Condition> nevers)
      : playhead_(playhead), start_(playhead.bookmark()), last_snapshot_(start_.snapshot) {
    for (const formats::Condition& never : nevers) {
      nevers_.push_back(playhead.bind(never));
      last_unmet_.push_back(playhead.unmet(nevers_.back()));
    }
    for (std::size_t seat = 0; seat < playhead.seats(); ++seat) poses_[seat] = playhead.pose(seat);
  }

  std::optional<Violation> check_frame() {
    for (std::size_t seat = 0; seat < playhead_.seats(); ++seat) {
      const machines::Pose before = std::exchange(poses_[seat], playhead_.pose(seat));
      if (const auto flaw = playhead_.game().audit(before, poses_[seat])) {
        return here(Violation::Kind::broken_promise, *flaw, seat);
      }
    }
    if (playhead_.traits().may_hide_state && !plays_alike_again()) {
      return here(Violation::Kind::copy_differs, describe_difference(snapshot_, last_snapshot_), 0);
    }
    for (std::size_t i = 0; i < nevers_.size(); ++i) {
      const formats::BoundClause* const was_unmet =
          std::exchange(last_unmet_[i], playhead_.unmet(nevers_[i]));
      if (last_unmet_[i] == nullptr)
        return came_true(nevers_[i], was_unmet != nullptr ? *was_unmet : nevers_[i][0]);
    }
    return std::nullopt;
  }

  // State that is written on one frame and read long after shows only in a longer rollback.
  std::optional<Violation> check_run(const Inputs& inputs) {
    if (playhead_.machine().is_saved_whole()) return std::nullopt;
    playhead_.go_to(start_);
    playhead_.play(inputs, [] { return true; });
    const machines::Bytes again = playhead_.bookmark().snapshot;
    if (again == last_snapshot_) return std::nullopt;
    return here(Violation::Kind::copy_differs, describe_difference(again, last_snapshot_), 0);
  }

 private:
  // Rolls the frame back and plays it again, as a game over a link would.
  bool plays_alike_again() {
    machines::Machine& machine = playhead_.machine();
    snapshot_.clear();
    machine.save(snapshot_);
    machine.load(last_snapshot_);
    machine.step(playhead_.pads());
    last_snapshot_.clear();
    machine.save(last_snapshot_);
    return snapshot_ == last_snapshot_;
  }

  Violation came_true(const formats::BoundCondition& never,
                      const formats::BoundClause& culprit) const {
    Violation violation = here(Violation::Kind::never,
                               formats::printable(formats::format_condition(never)) + " came true",
                               culprit.subject().seat);
    violation.culprit = culprit.clause();
    return violation;
  }

  Violation here(Violation::Kind kind, std::string_view what, std::size_t seat) const {
    Violation violation{kind, std::string(what), playhead_.frame()};
    if (const formats::Columns& columns = playhead_.columns(); columns.x && columns.y) {
      violation.place = formats::printable(fmt::format("player {} at x {}, y {}", seat + 1,
                                                       playhead_.text({seat, *columns.x}),
                                                       playhead_.text({seat, *columns.y})));
    }
    return violation;
  }

  Playhead& playhead_;
  machines::Bookmark start_;
  std::vector<formats::BoundCondition> nevers_;
  std::vector<const formats::BoundClause*> last_unmet_;  // of each
  std::array<machines::Pose, sim::max_players> poses_{};
  machines::Bytes last_snapshot_;
  machines::Bytes snapshot_;
};

}  // namespace

std::optional<Violation> inspect(Playhead& playhead, const Inputs& inputs,
                                 std::span<const formats::Condition> nevers,
                                 const std::function<void()>& on_frame) {
  Inspector inspector(playhead, nevers);
  std::optional<Violation> violation;
  try {
    playhead.play(inputs, [&] {
      violation = inspector.check_frame();
      if (!violation && on_frame) on_frame();
      return !violation;
    });
    return violation ? violation : inspector.check_run(inputs);
  } catch (const machines::Fault& fault) {
    return {{fault.is_slow ? Violation::Kind::hang : Violation::Kind::crash, fault.what(),
             fault.frame}};
  }
}

}  // namespace framelock::workbench
