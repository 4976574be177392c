#include "tools/machines/platformer/platformer_game.h"

#include "sim/platformer/controls.h"
#include "sim/platformer/fields.h"
#include "tools/machines/platformer/platformer_machine.h"

namespace framelock::machines {
namespace {

Traits traits_of(const PlatformerStage& stage, int player_count) {
  const platformer::Course& course = stage.engine.course();
  const platformer::Tuning& tuning = course.tuning;
  std::uint32_t buttons = platformer::buttons_read;
  if (tuning.dashes == 0) buttons &= ~FRAMELOCK_B;
  if (tuning.dashes == 0 && tuning.climb_speed == 0) buttons &= ~(FRAMELOCK_UP | FRAMELOCK_DOWN);
  return {.owner = stage.rules.tuning.model().name,
          .player_count = player_count,
          .is_set_only_at_start = true,
          .may_hide_state = false,
          .level = stage.rules.level,
          .obeys_level = true,
          .body_width = tuning.body_width,
          .body_height = tuning.body_height,
          .buttons = {static_cast<std::uint16_t>(buttons)},
          .dash = tuning.dashes > 0 ? std::optional(sim::Button::b) : std::nullopt,
          .has_wall_jump = tuning.wall_jump_speed > 0,
          .pose_scale = platformer::pixel,
          .has_full_pose = true,
          .changes_while_idle = course.actor_count() > 0};
}

Prop prop_of(Prop::Kind kind, const platformer::Bounds& box) {
  constexpr double pixel = platformer::pixel;
  return {kind, box.left / pixel, box.top / pixel, (box.right - box.left) / pixel,
          (box.bottom - box.top) / pixel};
}

class PlatformerGame final : public Game {
 public:
  PlatformerGame(std::unique_ptr<const PlatformerStage> stage, int player_count)
      : Game(traits_of(*stage, player_count)), stage_(std::move(stage)) {}

  std::unique_ptr<Machine> switch_on(const formats::StepSource&) const override {
    return start_platformer(*stage_, traits().player_count);
  }

  std::vector<formats::Knob> knobs() const override {
    return formats::knobs_of(stage_->rules.tuning);
  }

  GamePointer with(formats::Overrides overrides) const override {
    return std::make_shared<PlatformerGame>(
        std::make_unique<PlatformerStage>(stage_->pack,
                                          formats::with_overrides(stage_->rules.tuning, overrides)),
        traits().player_count);
  }

  formats::Provenance provenance() const override {
    return formats::Provenance::of(stage_->rules, traits().player_count);
  }

  std::vector<Prop> props() const override {
    const platformer::Course& course = stage_->engine.course();
    std::vector<Prop> props;
    for (const platformer::Checkpoint& each : course.checkpoints) {
      props.push_back(prop_of(Prop::Kind::marker, each.box));
    }
    // Each actor has three fields, and the coins' come last.
    const sim::StateField* field = stage_->fields.data() + platformer::player_fields.size();
    for (std::size_t i = 0; i < course.actor_count(); ++i, field += 3) {
      const bool is_walker = i < course.patrols.size();
      const std::int32_t half = is_walker ? platformer::walker_side / 2
                                          : course.routes[i - course.patrols.size()].half_width;
      Prop& prop = props.emplace_back(
          is_walker ? prop_of(Prop::Kind::danger, {-half, -2 * half, half, 0})
                    : prop_of(Prop::Kind::floor, {-half, 0, half, platformer::tile / 2}));
      prop.x = field[0].name;
      prop.y = field[1].name;
      if (is_walker) prop.fate = field[2].name;
    }
    for (std::size_t i = 0; i < course.coins.size(); ++i) {
      Prop& prop = props.emplace_back(prop_of(Prop::Kind::prize, course.coins[i]));
      prop.fate = field[i / 32].name;
      prop.fate_bit = static_cast<int>(i % 32);
    }
    return props;
  }

  std::optional<std::string_view> audit(const Pose& /*from*/, const Pose& to) const override {
    const platformer::Bounds body = body_at({to.x, to.y}, stage_->engine.course().tuning);
    if (is_embedded(body, stage_->engine.terrain())) return "a body is inside a solid";
    return std::nullopt;
  }

 private:
  std::unique_ptr<const PlatformerStage> stage_;
};

}  // namespace

GamePointer open_platformer(const formats::OwnedPack& pack, int player_count) {
  return std::make_shared<PlatformerGame>(
      std::make_unique<PlatformerStage>(pack, pack.rules().tuning), player_count);
}

}  // namespace framelock::machines
