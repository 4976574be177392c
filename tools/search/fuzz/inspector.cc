#include "tools/search/fuzz/inspector.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "tools/base/text.h"

namespace framelock::search {
using machines::Playhead;
namespace {

class Inspector {
 public:
  Inspector(Playhead& playhead, std::span<const formats::Condition> nevers) : playhead_(playhead) {
    for (const formats::Condition& never : nevers) {
      nevers_.push_back(playhead.bind(never));
      last_unmet_.push_back(playhead.unmet(nevers_.back()));
    }
    for (std::size_t seat = 0; seat < playhead.seats(); ++seat) poses_[seat] = playhead.pose(seat);
  }

  std::optional<Violation> play(const Inputs& inputs, const std::function<void()>& on_frame) {
    std::optional<Violation> violation;
    playhead_.play(inputs, [&] {
      violation = check_frame();
      if (!violation && on_frame) on_frame();
      return !violation;
    });
    return violation;
  }

  // Plays a stretch, rolls it back and plays it again, as a game over a link would.
  std::optional<Violation> play_twice(const Inputs& inputs, const std::function<void()>& on_frame) {
    constexpr std::size_t history_bytes = 1 << 20;
    for (Inputs rest = inputs; !rest.empty();) {
      const machines::Bookmark start = playhead_.bookmark();
      const auto frames = static_cast<std::uint32_t>(history_bytes / start.snapshot.size() + 1);
      const Inputs stretch = first_frames(rest, frames);
      history_.clear();
      const auto record = [&] {
        playhead_.machine().save(history_);
        if (on_frame) on_frame();
      };
      if (auto violation = play(stretch, record)) return violation;
      if (auto violation = play_again(start, stretch)) return violation;
      rest = after_frames(rest, frames);
    }
    return std::nullopt;
  }

 private:
  std::optional<Violation> check_frame() {
    for (std::size_t seat = 0; physics_ != nullptr && seat < playhead_.seats(); ++seat) {
      const machines::Pose before = std::exchange(poses_[seat], playhead_.pose(seat));
      if (const auto flaw = physics_->check_move(before, poses_[seat])) {
        return here(Violation::Kind::illegal_move, *flaw, seat);
      }
    }
    for (std::size_t i = 0; i < nevers_.size(); ++i) {
      const formats::BoundClause* const was_unmet =
          std::exchange(last_unmet_[i], playhead_.unmet(nevers_[i]));
      if (last_unmet_[i] == nullptr)
        return came_true(nevers_[i], was_unmet != nullptr ? *was_unmet : nevers_[i][0]);
    }
    return std::nullopt;
  }

  // A difference is reported on the last frame, since it took a rollback from there to show it.
  std::optional<Violation> play_again(const machines::Bookmark& start, const Inputs& stretch) {
    std::optional<std::size_t> difference;
    std::span<const std::uint8_t> expected = history_;
    machines::Bytes snapshot;
    playhead_.go_to(start);
    playhead_.play(stretch, [&] {
      if (difference) return true;
      snapshot.clear();
      playhead_.machine().save(snapshot);
      if (snapshot.size() <= expected.size() &&
          std::equal(snapshot.begin(), snapshot.end(), expected.begin())) {
        expected = expected.subspan(snapshot.size());
      } else {
        difference = std::ranges::mismatch(snapshot, expected).in1 - snapshot.begin();
      }
      return true;
    });
    if (!difference) return std::nullopt;
    // A core's snapshot opens with its struct, so the byte is an offset into that struct.
    const std::string what = fmt::format(
        "some state is kept outside the state: a restored copy differed at byte {}", *difference);
    return here(Violation::Kind::copy_differs, what, 0);
  }

  Violation came_true(const formats::BoundCondition& never,
                      const formats::BoundClause& culprit) const {
    Violation violation =
        here(Violation::Kind::never, printable(formats::format_condition(never)) + " came true",
             culprit.subject().seat);
    violation.culprit = culprit.clause();
    return violation;
  }

  Violation here(Violation::Kind kind, std::string_view what, std::size_t seat) const {
    Violation violation{kind, std::string(what), playhead_.frame()};
    if (const formats::Columns& columns = playhead_.columns(); columns.x && columns.y) {
      violation.place = printable(fmt::format("player {} at x {}, y {}", seat + 1,
                                              playhead_.text({seat, *columns.x}),
                                              playhead_.text({seat, *columns.y})));
    }
    return violation;
  }

  Playhead& playhead_;
  const machines::KnownPhysics* physics_ = playhead_.game().as<machines::KnownPhysics>();
  std::vector<formats::BoundCondition> nevers_;
  std::vector<const formats::BoundClause*> last_unmet_;  // of each
  std::array<machines::Pose, sim::max_players> poses_{};
  machines::Bytes history_;  // a snapshot of each frame of the stretch
};

}  // namespace

std::optional<Violation> inspect(Playhead& playhead, const Inputs& inputs,
                                 std::span<const formats::Condition> nevers,
                                 const std::function<void()>& on_frame) {
  Inspector inspector(playhead, nevers);
  try {
    return playhead.traits().snapshots != machines::Snapshots::whole
               ? inspector.play_twice(inputs, on_frame)
               : inspector.play(inputs, on_frame);
  } catch (const machines::Fault& fault) {
    return {{fault.is_slow ? Violation::Kind::hang : Violation::Kind::crash, fault.what(),
             fault.frame}};
  }
}

}  // namespace framelock::search
