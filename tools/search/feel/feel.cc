#include "tools/search/feel/feel.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <cstdint>

#include "tools/base/error.h"
#include "tools/base/text.h"
#include "tools/machines/playhead.h"
#include "tools/search/feel/flat_floor.h"
#include "tools/search/inputs.h"

namespace framelock::search {
namespace {

constexpr std::uint32_t patience_frames = 3600;
constexpr int frames_of_input_lag = 4;  // the most that a game may take to answer a button

bool is_in_pixels(const machines::Playhead& playhead, std::optional<std::size_t> index) {
  if (playhead.traits().obeys_level || !index) return true;
  const formats::Column& column = playhead.columns()[*index];
  return column.kind == formats::Column::Kind::fraction || column.has_stated_scale;
}

// Describes the player on one frame. Lengths are in pixels from the end of the run-up.
struct Sample {
  int frame = 0;
  double distance = 0;
  double height = 0;
  double speed = 0;
  bool is_on_ground = true;
  bool is_spoilt = false;  // by a death, or by the end of the floor or of the sky
};

// Plays one run from a standstill. It needs no snapshot, so it works on any game.
class Experiment {
 public:
  // The constructor plays `run_up` at once.
  Experiment(const machines::GamePointer& game, formats::Hold run_up, Inputs inputs)
      : inputs_(std::move(inputs)),
        playhead_(game,
                  [&](const formats::StepSink& sink) {
                    for (const formats::Hold& hold : {settling, run_up}) sink(hold);
                    for (const formats::Hold& hold : inputs_) sink(hold);
                  }),
        columns_(playhead_.columns()) {
    if (!columns_.x || !columns_.y) {
      throw InputError(
          game->traits().file,
          fmt::format("feel measures the columns x and y, and it lacks {}", columns_.x   ? "y"
                                                                            : columns_.y ? "x"
                                                                                         : "both"));
    }
    playhead_.play(settling);
    check_is_standing();
    const auto start = playhead_.read({0, *columns_.x});
    playhead_.play(run_up);
    // Where it is safe, the player is moved back so that the run-up uses none of the floor.
    if (game->traits().obeys_level) playhead_.machine().write(0, *columns_.x, start.raw);
    origin_ = {number(*columns_.x), number(*columns_.y)};
  }

  // Calls `goes_on` with each frame's sample and the one before.
  void run(const std::function<bool(const Sample&, const Sample&)>& goes_on) {
    Sample before{.speed = columns_.vx ? number(*columns_.vx) : NAN};
    playhead_.play(inputs_, [&] {
      const Sample now = sample(before);
      return goes_on(now, std::exchange(before, now));
    });
  }

 private:
  // A game may need a frame to notice the floor.
  static constexpr formats::Hold settling{1};

  double number(std::size_t index) const {
    return columns_[index].exact_number(playhead_.read({0, index})).value_or(NAN);
  }

  void check_is_standing() const {
    const bool is_readable = !std::isnan(number(*columns_.x)) && !std::isnan(number(*columns_.y));
    if (playhead_.traits().obeys_level ||
        (is_readable && (!columns_.on_ground || playhead_.pose().on_ground)))
      return;
    throw InputError(
        playhead_.traits().file,
        "feel starts from the end of the set-up, and the player is not standing on the "
        "ground there; end the set-up with: wait on_ground == 1");
  }

  Sample sample(const Sample& before) {
    const machines::Pose pose = playhead_.pose();
    Sample now{before.frame + 1, number(*columns_.x) - origin_[0],
               origin_[1] - number(*columns_.y)};
    // The first move off the ground says which way is up.
    if (up_ == 0 && now.height != 0)
      up_ = now.height > 0 || playhead_.traits().obeys_level ? 1 : -1;
    now.height *= up_;
    // A speed in another unit than pixels a frame is of no use.
    const double moved = now.distance - before.distance;
    now.speed =
        columns_.vx && std::abs(number(*columns_.vx) - moved) <= 1 ? number(*columns_.vx) : moved;
    now.is_on_ground = columns_.on_ground ? pose.on_ground : now.height <= 0;
    // The size of the floor and of the sky is known only in pixels.
    const auto is_within = [&](double length, std::optional<std::size_t> column, int pixels) {
      return is_in_pixels(playhead_, column) ? length < pixels : !std::isnan(length);
    };
    now.is_spoilt =
        pose.status != sim::Status::playing ||
        !is_within(now.distance, columns_.x,
                   sim::max_level_side * sim::tile_size - 2 * floor_margin) ||
        !is_within(now.height, columns_.y, sim::sky_rows * sim::tile_size - floor_margin);
    return now;
  }

  Inputs inputs_;
  machines::Playhead playhead_;
  const formats::Columns& columns_;
  std::array<double, 2> origin_{};
  int up_ = 0;
};

struct Jump {
  std::optional<double> height, apex_frame, landing_frame, distance;
};

// A slow fall takes far longer to play than the rise.
enum class Until : std::uint8_t { apex, landing };

// Plays `press` on frame 1, and then `hold`.
Jump jump(const machines::GamePointer& game, formats::Hold run_up, sim::Pad press, sim::Pad hold,
          Until until) {
  Jump result{.height = 0};
  bool has_left = false;
  bool is_blocked = false;
  Experiment(game, run_up, {{1, {press}}, {patience_frames - 1, {hold}}})
      .run([&](const Sample& now, const Sample& before) {
        if (now.is_spoilt) {
          result = {};
          return false;
        }
        if (now.height > result.height) result = {now.height, now.frame};
        is_blocked = is_blocked || (now.speed == 0 && before.speed > 0);
        has_left = has_left || !now.is_on_ground;
        if (now.is_on_ground && (has_left || now.frame == 1)) {
          // Ground at another height is not flat, and a wall cuts the jump short.
          const bool is_level = std::abs(now.height) < 1;
          result.landing_frame = is_level ? std::optional(now.frame) : std::nullopt;
          result.distance = is_level && !is_blocked ? std::optional(now.distance) : std::nullopt;
        }
        if (now.is_on_ground) return !has_left && now.frame < frames_of_input_lag;
        return until == Until::landing || now.height >= result.height;
      });
  return result.apex_frame < patience_frames ? result : Jump{};
}

// Holds `pad` until the speed stops changing, and gives the sample at which it got there.
std::optional<Sample> settle(const machines::GamePointer& game, formats::Hold run_up,
                             sim::Pad pad) {
  std::optional<Sample> settled;
  const bool has_other_ground = !game->traits().obeys_level;
  // Another game's speed may rest for a few frames: on a coarse grid, or before it answers.
  const int frames_of_proof = has_other_ground ? frames_of_input_lag : 1;
  Experiment(game, run_up, {{patience_frames, {pad}}})
      .run([&](const Sample& now, const Sample& before) {
        const bool has_hit_wall = pad != sim::Pad{} && now.speed == 0 && before.speed > 0;
        if (now.is_spoilt || (has_other_ground && (has_hit_wall || std::abs(now.height) >= 1))) {
          settled.reset();
          return false;
        }
        if (!settled || std::abs(now.speed - settled->speed) > 1e-9) settled = now;
        if (now.frame == patience_frames) settled.reset();
        if (settled && now.frame - settled->frame < frames_of_proof) return true;
        // Some games keep a speed while they push against a wall.
        if (settled && has_other_ground && now.distance == settled->distance &&
            std::abs(now.speed) * frames_of_proof >= 1) {
          settled.reset();
        }
        return false;
      });
  return settled;
}

// Returns how far a dash from a standstill goes while it keeps its first speed.
std::optional<double> dash(const machines::GamePointer& game, sim::Button button) {
  std::optional<double> distance;
  Experiment(game, {}, {{patience_frames, {sim::Pad{}.with(button)}}})
      .run([&](const Sample& now, const Sample& before) {
        if (now.frame > 1 && (now.speed != before.speed || now.speed == 0))
          distance = before.distance;
        return !distance && !now.is_spoilt;
      });
  return distance;
}

// Hops beside the wall at the floor's left end, jumps off it, and falls back to the same height.
Jump wall_jump(const machines::GamePointer& game) {
  std::uint32_t approach = 0;
  Experiment(game, {}, {{patience_frames, {left_pad}}})
      .run([&](const Sample& now, const Sample& before) {
        if (now.speed == 0 && before.speed < 0) approach = now.frame;
        return approach == 0;
      });
  if (approach == 0) return {};

  const sim::Button button = game->traits().jump;
  Jump result;
  Sample take_off;
  Experiment(game, {},
             {{approach, {left_pad}},
              {1, {left_pad.with(button)}},
              {1, {left_pad}},
              {patience_frames, {right_pad.with(button)}}})
      .run([&](const Sample& now, const Sample&) {
        if (std::cmp_less_equal(now.frame, approach + 2)) {
          take_off = now;
          return true;
        }
        if (now.is_spoilt || take_off.is_on_ground) return false;
        result.height = std::max(result.height.value_or(0), now.height - take_off.height);
        if (now.height <= take_off.height) result.distance = now.distance - take_off.distance;
        return !result.distance;
      });
  return result.distance ? result : Jump{};
}

}  // namespace

Units units_of(const machines::GamePointer& game) {
  const machines::Playhead playhead(game,
                                    [](const formats::StepSink& sink) { sink(formats::Hold{1}); });
  const formats::Columns& columns = playhead.columns();
  const auto unit = [&](std::optional<std::size_t> column, std::string_view name) {
    return is_in_pixels(playhead, column) ? "px" : fmt::format("units of {}", name);
  };
  const std::string across = unit(columns.x, "x");
  // These are in the order of Measure::Unit.
  const std::array<std::string, 4> names{"frames", unit(columns.y, "y"), across, across + "/frame"};
  Units units;
  std::ranges::transform(measures, units.begin(), [&](const Measure& measure) {
    return names[static_cast<std::size_t>(measure.unit)];
  });
  return units;
}

MeasureSet measures_of(const machines::Game& game) {
  const auto* physics = game.as<machines::KnownPhysics>();
  const bool has_wall_jump = physics != nullptr && physics->has_wall_jump();
  return MeasureSet{}
      .set()
      .set(Measure::dash_distance, physics != nullptr && physics->dash_button())
      .set(Measure::wall_jump_height, has_wall_jump)
      .set(Measure::wall_jump_distance, has_wall_jump);
}

Feel measure_feel(const machines::GamePointer& game, MeasureSet wanted) {
  using enum Measure::Index;
  const sim::Pad press = sim::Pad{}.with(game->traits().jump);
  Feel feel;
  wanted &= measures_of(*game);
  if (wanted[dash_distance]) {
    feel[dash_distance] = dash(game, game->as<machines::KnownPhysics>()->dash_button().value());
  }
  if (wanted[wall_jump_height] || wanted[wall_jump_distance]) {
    const Jump kick = wall_jump(game);
    feel[wall_jump_height] = kick.height;
    feel[wall_jump_distance] = kick.distance;
  }
  wanted.reset(dash_distance).reset(wall_jump_height).reset(wall_jump_distance);
  if (wanted[jump_height] || wanted[apex_frame] || wanted[landing_frame]) {
    const Jump held =
        jump(game, {}, press, press, wanted[landing_frame] ? Until::landing : Until::apex);
    feel[jump_height] = held.height;
    feel[apex_frame] = held.apex_frame;
    feel[landing_frame] = held.landing_frame;
  }
  if (wanted[tap_height]) feel[tap_height] = jump(game, {}, press, {}, Until::apex).height;

  // The rest are all taken at top speed.
  const auto running = (wanted >> top_speed).any() ? settle(game, {}, right_pad) : std::nullopt;
  if (!running) return feel;
  feel[frames_to_top_speed] = running->frame;
  feel[top_speed] = running->speed;
  const formats::Hold run_up{static_cast<std::uint32_t>(running->frame), {right_pad}};
  const sim::Pad leap = right_pad.with(game->traits().jump);
  if (wanted[jump_distance])
    feel[jump_distance] = jump(game, run_up, leap, leap, Until::landing).distance;
  const auto stopped = wanted[stop_distance] ? settle(game, run_up, {}) : std::nullopt;
  if (stopped && std::abs(stopped->speed) < 1e-6) feel[stop_distance] = stopped->distance;
  return feel;
}

}  // namespace framelock::search
