#include "tools/machines/built_in/built_in.h"

#include <fmt/core.h>

#include <algorithm>
#include <cstring>

#include "sim/fields.h"
#include "sim/tick.h"
#include "tools/base/error.h"
#include "tools/machines/built_in/invariants.h"

namespace framelock::machines {
using formats::Column;
using formats::Value;
namespace {

// The World keeps the last buttons for its own use, but the column is the playhead's.
constexpr std::size_t first_field = 1;
static_assert(sim::player_fields[0].name == "buttons");

constexpr const sim::Field& field_of(std::size_t column) {
  return sim::player_fields[column - formats::first_game_column + first_field];
}

template <std::size_t column>
std::int32_t read_field(const sim::Player& player) {
  constexpr sim::Field field = field_of(column);
  return field.read(player);
}

Column column_of(const sim::Field& field, std::int32_t scale) {
  // Above any speed that a model reaches, and below any that could overflow.
  constexpr std::int64_t fastest = 4096;  // pixels a frame
  Column column{.name = std::string(field.name)};
  column.hold_bits(std::min(8 * static_cast<int>(field.size), 31), false);
  if (field.kind == sim::Field::Kind::length) {
    const std::int64_t pixels =
        field.name[0] == 'v' ? fastest : 2 * sim::max_level_side * sim::tile_size;
    column = {column.name, Column::Kind::fraction, scale,         {},
              false,       -pixels * scale,        pixels * scale};
  }
  for (const std::string_view name : field.choices) {
    column.kind = Column::Kind::choice;
    column.max = std::ssize(column.choices);
    column.choices.emplace_back(column.max, name);
  }
  if (field.name == "on_ground") column.max = 1;
  return column;
}

const formats::Columns& columns_for(const sim::Tuning& tuning) {
  static const auto by_model = [] {
    std::vector<formats::Columns> all;
    for (const sim::Model& model : sim::models()) {
      std::vector<Column> own;
      for (const sim::Field& field : std::span(sim::player_fields).subspan(first_field)) {
        own.push_back(column_of(field, model.scale));
      }
      all.emplace_back(std::move(own));
    }
    return all;
  }();
  return by_model[tuning.model_index];
}

// Packs small numbers into one word.
struct Bits {
  std::uint64_t word = 0;

  Bits& add(unsigned value, int width) {
    word = word << width | value;
    return *this;
  }
};

// These leave out what no model reads back into its motion: the animation, and most buttons.
Bits timers_of(const sim::Player& player) {
  return Bits{}
      .add(static_cast<unsigned>(player.status), 2)
      .add(player.respawn_timer, 8)
      .add(std::min<unsigned>(player.deaths, 15), 4)
      .add(player.on_ground, 1)
      .add(player.buttons.held(sim::Button::a), 1)
      .add(player.jump_counter, 8);
}

class WorldMachine final : public Machine {
 public:
  WorldMachine(const sim::Rules& rules, int player_count)
      : Machine(columns_for(rules.tuning)),
        rules_(rules),
        world_(sim::start_world(rules, player_count)) {}

  void step(const sim::Pads& pads) override { sim::tick(world_, rules_, pads); }

  Value read(std::size_t seat, std::size_t column) const override {
    return {field_of(column).read(world_.players[seat])};
  }

  void show(std::size_t seat, std::span<Value> row) override {
    // Unrolled, so that each field's offset and size are constants.
    [&]<std::size_t... I>(std::index_sequence<I...>) {
      constexpr std::size_t first = formats::first_game_column;
      const sim::Player& player = world_.players[seat];
      ((row[first + I].raw = read_field<first + I>(player)), ...);
    }
    (std::make_index_sequence<sim::player_fields.size() - first_field>{});
  }

  Pose pose(std::size_t seat) const override {
    const sim::Player& player = world_.players[seat];
    const bool can_take_off = player.on_ground || player.coyote_timer > 0;
    return {player.x,      player.y,         player.vx,   player.vy,
            player.status, player.on_ground, can_take_off};
  }

  std::uint64_t mode(std::size_t seat) const override {
    const sim::Player& player = world_.players[seat];
    return timers_of(player).add(player.coyote_timer > 0, 1).word;
  }

  std::uint64_t fingerprint() const override {
    std::uint64_t print = 0;
    for (const sim::Player& player : std::span(world_.players).first(world_.player_count)) {
      print = print * 0x9E3779B97F4A7C15U + timers_of(player)
                                                .add(player.facing == sim::Facing::left, 1)
                                                .add(player.coyote_timer, 8)
                                                .add(player.buffer_timer, 8)
                                                .add(player.hold_frames, 16)
                                                .word;
    }
    return print;
  }

  std::optional<std::uint32_t> hash() const override { return sim::hash(world_); }

  void write(std::size_t seat, std::size_t column, std::int64_t raw) override {
    const sim::Field& field = field_of(column);
    std::memcpy(reinterpret_cast<char*>(&world_.players[seat]) + field.offset, &raw, field.size);
  }

  void hold_before(const sim::Pads& pads) override {
    for (std::size_t seat = 0; seat < world_.player_count; ++seat) {
      world_.players[seat].buttons = pads[seat];
    }
  }

  void check_writes() const override {
    for (std::size_t seat = 0; seat < world_.player_count; ++seat) {
      if (const auto flaw = why_unplayable(world_.players[seat], rules_)) {
        throw InputError(fmt::format("the 'set' lines leave player {} {}", seat + 1, *flaw));
      }
    }
  }

  // Only the seats in use, as a search keeps millions.
  void save(Bytes& bytes) const override {
    const auto* world = reinterpret_cast<const std::uint8_t*>(&world_);
    bytes.insert(bytes.end(), world,
                 world + offsetof(sim::World, players) + world_.player_count * sizeof(sim::Player));
  }

  void load(std::span<const std::uint8_t> snapshot) override {
    std::memcpy(static_cast<void*>(&world_), snapshot.data(), snapshot.size());
  }

 private:
  const sim::Rules& rules_;
  sim::World world_;
};

Traits traits_of(const sim::Rules& rules, int player_count) {
  using enum sim::Button;
  const sim::Model& model = rules.tuning.model();
  return {.owner = model.name,
          .player_count = player_count,
          .is_set_only_at_start = true,
          .has_fixed_columns = true,
          .level = rules.level,
          .obeys_level = true,
          .body_width = model.body_width,
          .body_height = model.body_height,
          .buttons = sim::Pad{}.with(left).with(right).with(a),
          .pose_scale = model.scale,
          .has_full_pose = true};
}

class BuiltInGame final : public Game {
 public:
  BuiltInGame(formats::OwnedPack pack, const sim::Rules& rules, int player_count)
      : Game(traits_of(rules, player_count)), pack_(std::move(pack)), rules_(rules) {}

  std::unique_ptr<Machine> switch_on(const formats::StepSource&) const override {
    return std::make_unique<WorldMachine>(rules_, traits().player_count);
  }

  std::vector<formats::Knob> knobs() const override { return formats::knobs_of(rules_.tuning); }

  GamePointer with(formats::Overrides overrides) const override {
    sim::Rules rules = rules_;
    rules.tuning = formats::with_overrides(rules.tuning, overrides);
    return std::make_shared<BuiltInGame>(pack_, rules, traits().player_count);
  }

  formats::Provenance provenance() const override {
    return formats::Provenance::of(rules_, traits().player_count);
  }

  std::optional<std::string_view> audit(const Pose& from, const Pose& to) const override {
    if (is_inside_solid({to.x, to.y}, rules_)) return "a body is inside a solid";
    // A dead player is put back at the start, and takes no path there.
    if (from.status == sim::Status::dead ||
        has_clear_path({from.x, from.y}, {to.x, to.y}, rules_)) {
      return std::nullopt;
    }
    return "a body passed through a solid or a one-way floor";
  }

 private:
  formats::OwnedPack pack_;  // for the tiles that `rules_` points to
  sim::Rules rules_;
};

}  // namespace

GamePointer open_built_in(const formats::OwnedPack& pack, int player_count) {
  return std::make_shared<BuiltInGame>(pack, pack.rules(), player_count);
}

}  // namespace framelock::machines
