#include "tools/machines/platformer/platformer_machine.h"

#include <bit>
#include <functional>

#include "sim/platformer/actors/platform.h"
#include "tools/base/error.h"
#include "tools/machines/platformer/written_state.h"

namespace framelock::machines {
using formats::Column;
using formats::first_game_column;
using formats::Value;
using platformer::Bounds;
using platformer::tile;
namespace {

Column column_of(const sim::StateField& field) {
  Column column{.name = field.name,
                .kind = field.place.scale > 1 ? Column::Kind::fraction : Column::Kind::whole,
                .scale = field.place.scale,
                .is_of_world = field.place.stride == 0};
  column.hold_bits(8 * static_cast<int>(field.place.size), field.place.type == FRAMELOCK_SIGNED);
  for (const std::string_view name : field.choices) {
    column.kind = Column::Kind::choice;
    column.min = 0;
    column.max = std::ssize(column.choices);
    column.choices.emplace_back(column.max, name);
  }
  if (field.name == "on_ground") column.max = 1;
  return column;
}

std::vector<Column> columns_of(const std::vector<sim::StateField>& fields) {
  std::vector<Column> columns(fields.size());
  std::ranges::transform(fields, columns.begin(), column_of);
  return columns;
}

// Within about a jump of anywhere that each actor goes.
std::vector<Bounds> haunts_of(const platformer::Course& course) {
  std::vector<Bounds> haunts;
  for (const platformer::Patrol& patrol : course.patrols) {
    const std::int32_t rise = 2 * tile + (patrol.has_slopes ? patrol.right - patrol.left : 0);
    haunts.push_back({patrol.left - 2 * tile, patrol.start.y - rise, patrol.right + 2 * tile,
                      patrol.start.y + rise});
  }
  for (const platformer::Route& route : course.routes) {
    const std::int32_t across = route.half_width + 4 * tile;
    Bounds haunt{INT32_MAX, INT32_MAX, INT32_MIN, INT32_MIN};
    const auto take_in = [&](platformer::Spot spot) {
      haunt = {std::min(haunt.left, spot.x - across), std::min(haunt.top, spot.y - 4 * tile),
               std::max(haunt.right, spot.x + across), std::max(haunt.bottom, spot.y + 4 * tile)};
    };
    std::int32_t along = 0;
    for (const auto* leg = &course.legs[route.first_leg]; along < route.length; ++leg) {
      take_in(leg->from);
      take_in(place_on(route, along += leg->length, course));
    }
    haunts.push_back(haunt);
  }
  return haunts;
}

std::uint64_t mixed(std::uint64_t word, std::uint64_t more) {
  return (std::rotl(word, 23) ^ more) * 0x9E3779B97F4A7C15U;
}

class PlatformerMachine final : public Machine {
 public:
  PlatformerMachine(const PlatformerStage& stage, int player_count)
      : Machine(stage.columns), stage_(stage), state_(stage.engine.start(player_count)) {}

  void step(const sim::Pads& pads) override { stage_.engine.tick(state_, pads); }

  Value read(std::size_t seat, std::size_t column) const override {
    return {stage_.fields[column - first_game_column].read(world(), seat)};
  }

  void show(std::size_t seat, std::span<Value> row) override {
    for (Value* value = &row[first_game_column]; const sim::StateField& field : stage_.fields) {
      value++->raw = field.read(world(), seat);
    }
  }

  Pose pose(std::size_t seat) const override {
    const platformer::Player& player = world().players[seat];
    return {player.x,
            player.y,
            player.vx,
            player.vy,
            static_cast<sim::Status>(player.status),
            player.on_ground,
            player.on_ground || player.coyote_timer > 0};
  }

  std::uint64_t mode(std::size_t seat) const override {
    const platformer::Player& player = world().players[seat];
    const bool can_take_off = player.on_ground || player.coyote_timer > 0;
    const std::array<std::uint8_t, 8> moves{
        static_cast<std::uint8_t>(player.status),
        static_cast<std::uint8_t>(player.move),
        static_cast<std::uint8_t>(state_.rich().held[seat].bits & (FRAMELOCK_A | FRAMELOCK_B)),
        static_cast<std::uint8_t>(int{player.on_ground} + int{can_take_off}),
        static_cast<std::uint8_t>(int{player.jump_counter > 0} + 2 * int{player.dash_cooldown > 0}),
        player.dashes_used,
        player.air_jumps_used,
        player.respawn_timer};
    return mixed(surroundings_of(player), std::bit_cast<std::uint64_t>(moves));
  }

  std::uint64_t fingerprint() const override {
    sim::AnyWorld timeless;
    timeless.assign(state_);
    timeless.rich().world.frame = 0;
    for (platformer::Player& player : timeless.rich().world.players) player.anim_clock = 0;
    for (sim::Pad& pad : timeless.rich().held) pad.bits &= FRAMELOCK_A | FRAMELOCK_B;
    const auto bytes = timeless.bytes();
    return std::hash<std::string_view>{}(
        {reinterpret_cast<const char*>(bytes.data()), bytes.size()});
  }

  std::optional<std::uint32_t> hash() const override { return sim::hash(state_); }

  void write(std::size_t seat, std::size_t column, std::int64_t raw) override {
    stage_.fields[column - first_game_column].write(state_.rich().world, seat, raw);
  }

  void hold_before(const sim::Pads& pads) override {
    std::copy_n(pads.begin(), world().player_count, state_.rich().held.begin());
  }

  void check_writes() const override {
    if (const auto flaw = why_unplayable(world(), stage_.engine)) {
      throw InputError("the 'set' lines leave " + *flaw);
    }
  }

  void save(Bytes& bytes) const override {
    bytes.insert(bytes.end(), state_.bytes().begin(), state_.bytes().end());
  }

  void load(std::span<const std::uint8_t> snapshot) override {
    std::memcpy(static_cast<void*>(&state_.rich()), snapshot.data(), snapshot.size());
  }

 private:
  const platformer::World& world() const { return state_.rich().world; }

  // Where the actors near a player are, to a tile or two. So a search waits for a platform, and
  // takes no notice of time anywhere else.
  std::uint64_t surroundings_of(const platformer::Player& player) const {
    const Bounds feet{player.x, player.y, player.x + 1, player.y + 1};
    const std::size_t walkers = stage_.engine.course().patrols.size();
    std::uint64_t word = 0;
    for (std::size_t i = 0; i < stage_.haunts.size(); ++i) {
      if (!stage_.haunts[i].overlaps(feet)) continue;
      const platformer::Actor& actor = world().actors[i];
      const std::int32_t place = i >= walkers ? actor.phase / tile
                                 : actor.phase == platformer::Actor::dead
                                     ? -1
                                     : actor.x / (2 * tile) * 2 + actor.phase;
      word = mixed(word, static_cast<std::uint32_t>(place));
    }
    return word;
  }

  const PlatformerStage& stage_;
  sim::AnyWorld state_;
};

}  // namespace

PlatformerStage::PlatformerStage(formats::OwnedPack from, const sim::Tuning& tuning)
    : pack(std::move(from)),
      rules{pack.rules().level, tuning, pack.rules().starts, pack.rules().objects},
      engine(rules),
      fields(sim::fields_of(engine.course())),
      columns(columns_of(fields)),
      haunts(haunts_of(engine.course())) {}

std::unique_ptr<Machine> start_platformer(const PlatformerStage& stage, int player_count) {
  return std::make_unique<PlatformerMachine>(stage, player_count);
}

}  // namespace framelock::machines
