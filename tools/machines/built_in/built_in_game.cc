#include "tools/machines/kinds.h"

#include "tools/machines/built_in/built_in_machine.h"
#include "tools/machines/built_in/invariants.h"
#include "tools/machines/interfaces.h"

namespace framelock::machines {
namespace {

Traits traits_of(const LoadedPack& pack, int player_count) {
  using enum sim::Button;
  const sim::Model& model = pack.rules.tuning.model();
  Traits traits{.owner = model.name,
                .player_count = player_count,
                .runs_user_code = false,
                .snapshots = Snapshots::whole,
                .level = pack.rules.level,
                .obeys_level = true,
                .body_width = model.body_width,
                .body_height = model.body_height,
                .buttons = sim::Pad{}.with(left).with(right).with(a),
                .pose_scale = model.scale};
  if (!pack.rules.tuning.is_platformer()) return traits;

  const platformer::Tuning& tuning = pack.engine.course().tuning;
  traits.body_width = tuning.body_width;
  traits.body_height = tuning.body_height;
  if (tuning.dashes > 0) traits.buttons = traits.buttons.with(b);
  if (tuning.dashes > 0 || tuning.climb_speed > 0)
    traits.buttons = traits.buttons.with(up).with(down);
  return traits;
}

Prop prop_of(Prop::Kind kind, const platformer::Bounds& box) {
  constexpr double pixel = platformer::pixel;
  return {kind, box.left / pixel, box.top / pixel, (box.right - box.left) / pixel,
          (box.bottom - box.top) / pixel};
}

class BuiltInGame final : public Game, public KnownPhysics {
 public:
  BuiltInGame(std::unique_ptr<const LoadedPack> pack, int player_count)
      : Game(traits_of(*pack, player_count)), pack_(std::move(pack)) {}

  std::unique_ptr<Machine> switch_on(const formats::StepSource&) const override {
    return start_built_in(*pack_, traits().player_count);
  }

  std::vector<formats::TuningKey> keys() const override {
    return formats::keys_of(pack_->rules.tuning);
  }

  GamePointer with(formats::Overrides overrides) const override {
    return open_built_in(pack_->pack, formats::with_overrides(pack_->rules.tuning, overrides),
                         traits().player_count);
  }

  formats::Provenance provenance() const override {
    return formats::Provenance::of(pack_->rules, traits().player_count);
  }

  // The first three models have an empty course, whose tuning is all zeros.
  std::optional<sim::Button> dash_button() const override {
    return course().tuning.dashes > 0 ? std::optional(sim::Button::b) : std::nullopt;
  }

  bool has_wall_jump() const override { return course().tuning.wall_jump_speed > 0; }

  std::vector<Prop> props() const override {
    const platformer::Course& course = this->course();
    std::vector<Prop> props;
    for (const platformer::Checkpoint& each : course.checkpoints) {
      props.push_back(prop_of(Prop::Kind::marker, each.box));
    }
    // The world's fields follow the players'. Each actor has three, and the coins' come last.
    auto field = std::ranges::find(pack_->fields, 0U, &sim::StateField::stride);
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
      prop.fate = field[static_cast<int>(i / 32)].name;
      prop.fate_bit = static_cast<int>(i % 32);
    }
    return props;
  }

  std::optional<std::string_view> check_move(const Pose& from, const Pose& to) const override {
    return why_impossible(from, to, pack_->engine);
  }

 private:
  const platformer::Course& course() const { return pack_->engine.course(); }

  std::unique_ptr<const LoadedPack> pack_;
};

}  // namespace

GamePointer open_built_in(const formats::OwnedPack& pack, const sim::Tuning& tuning,
                          int player_count) {
  return std::make_shared<BuiltInGame>(std::make_unique<LoadedPack>(pack, tuning), player_count);
}

}  // namespace framelock::machines
