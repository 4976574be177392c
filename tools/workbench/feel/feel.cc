#include "tools/workbench/feel/feel.h"

#include <cstdint>

#include "sim/tick.h"
#include "tools/workbench/inputs.h"

namespace framelock::workbench {
namespace {

constexpr int patience_frames = 3600;

constexpr auto floor_cells = [] {
  std::array<std::uint8_t, sim::max_level_side> cells{};
  cells.fill(static_cast<std::uint8_t>(sim::Tile::solid));
  return cells;
}();

// A player on the longest floor that there can be, whose top is y = 0. A copy is a save state.
class Track {
 public:
  explicit Track(const sim::Tuning& tuning)
      : rules_{{floor_cells.data(), sim::max_level_side, 1}, tuning}, scale_(tuning.model().scale) {
    rules_.starts.fill({margin * scale_, 0});
    world_ = sim::start_world(rules_, 1);
    // A model may need a frame to notice the floor.
    play({});
    return_to_start();
  }

  // False if the wall or the ceiling is near, which would spoil the measure.
  bool play(sim::Pad pad) {
    sim::tick(world_, rules_, {pad});
    return distance() < sim::max_level_side * sim::tile_size - 2 * margin &&
           height() < sim::sky_rows * sim::tile_size - margin;
  }

  void return_to_start() { world_.players[0].x = rules_.starts[0].x; }

  bool is_on_ground() const { return world_.players[0].on_ground; }
  double distance() const { return pixels(world_.players[0].x) - margin; }
  double height() const { return pixels(-world_.players[0].y); }
  double speed() const { return pixels(world_.players[0].vx); }

 private:
  static constexpr int margin = 32;  // pixels, which is more than any body

  double pixels(std::int32_t raw) const { return static_cast<double>(raw) / scale_; }

  sim::Rules rules_;
  std::int32_t scale_;
  sim::World world_;
};

struct Jump {
  std::optional<double> height, apex_frame, landing_frame, distance;
};

// A slow fall takes far longer to play than the rise.
enum class Until : std::uint8_t { apex, landing };

// Plays `press` on frame 1, and then `hold`.
Jump jump(Track track, sim::Pad press, sim::Pad hold, Until until) {
  Jump peak{.height = 0};
  for (int frame = 1; frame <= patience_frames; ++frame) {
    if (!track.play(frame == 1 ? press : hold)) return {};
    if (track.height() > peak.height) peak = {track.height(), frame};
    if (track.is_on_ground()) return {peak.height, peak.apex_frame, frame, track.distance()};
    if (until == Until::apex && track.height() < peak.height) return peak;
  }
  return peak.apex_frame < patience_frames ? peak : Jump{};
}

// Holds `pad` until the speed stops changing, and gives the frames that it took to get there.
std::optional<double> settle(Track& track, sim::Pad pad) {
  for (int frame = 1; frame <= patience_frames; ++frame) {
    const Track before = track;
    if (!track.play(pad)) break;
    if (frame > 1 && track.speed() == before.speed()) {
      track = before;
      return frame - 1;
    }
  }
  return std::nullopt;
}

}  // namespace

Feel measure_feel(const sim::Tuning& tuning, MeasureSet wanted) {
  using enum Measure::Index;
  Feel feel;
  Track track(tuning);
  if (wanted[jump_height] || wanted[apex_frame] || wanted[landing_frame]) {
    const Jump held =
        jump(track, jump_pad, jump_pad, wanted[landing_frame] ? Until::landing : Until::apex);
    feel[jump_height] = held.height;
    feel[apex_frame] = held.apex_frame;
    feel[landing_frame] = held.landing_frame;
  }
  if (wanted[tap_height]) feel[tap_height] = jump(track, jump_pad, {}, Until::apex).height;

  // The rest are all taken at top speed.
  if ((wanted >> top_speed).any()) feel[frames_to_top_speed] = settle(track, right_pad);
  if (!feel[frames_to_top_speed]) return feel;
  feel[top_speed] = track.speed();
  track.return_to_start();
  constexpr sim::Pad leap = right_pad.with(sim::Button::a);
  if (wanted[jump_distance]) feel[jump_distance] = jump(track, leap, leap, Until::landing).distance;
  if (wanted[stop_distance] && settle(track, {}) && track.speed() == 0) {
    feel[stop_distance] = track.distance();
  }
  return feel;
}

}  // namespace framelock::workbench
