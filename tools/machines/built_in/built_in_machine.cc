#include "tools/machines/built_in/built_in_machine.h"

#include <cstring>

#include "sim/fields.h"
#include "tools/base/error.h"
#include "tools/machines/built_in/invariants.h"
#include "tools/machines/interfaces.h"

namespace framelock::machines {
namespace {

using formats::buttons_column;
using formats::Value;

const auto& players_of(const sim::World& world) { return world.players; }
const auto& players_of(const sim::PlatformerWorld& state) { return state.world.players; }

// A search keeps millions of snapshots, so they leave out the empty seats where those come last.
std::size_t snapshot_size(const sim::AnyWorld& state) {
  if (state.is_platformer()) return state.bytes().size();
  return offsetof(sim::World, players) + state.player_count() * sizeof(sim::Player);
}

template <std::size_t Index>
std::int32_t read_field(const sim::Player& player) {
  constexpr sim::Field field = sim::player_fields[Index];
  return field.read(player);
}

// With each field's offset and size as constants, `verify` is a tenth faster.
template <std::size_t Buttons, std::size_t... Rest>
void read_unrolled(const sim::Player& player, std::span<Value> row,
                   std::index_sequence<Buttons, Rest...>) {
  ((row[buttons_column + Rest].raw = read_field<Rest>(player)), ...);
}

class BuiltInMachine final : public Machine,
                             public SearchHints,
                             public StartCheck,
                             public RecordingHash,
                             public StateStruct {
 public:
  BuiltInMachine(const LoadedPack& pack, int player_count)
      : Machine(pack.columns), pack_(pack), state_(pack.engine.start(player_count)) {}

  void step(const sim::Pads& pads) override { pack_.engine.tick(state_, pads); }

  Value read(std::size_t seat, std::size_t column) const override {
    return {pack_.fields[column - buttons_column].read(state_.bytes().data(), seat)};
  }

  void read_row(std::size_t seat, std::span<Value> row) const override {
    if (state_.is_platformer()) {
      return read_fields(std::span(pack_.fields).subspan(1), state_.bytes().data(), seat, row);
    }
    read_unrolled(state_.simple().players[seat], row,
                  std::make_index_sequence<sim::player_fields.size()>{});
  }

  Pose pose(std::size_t seat) const override {
    return state_.visit([&](const auto& world) -> Pose {
      const auto& player = players_of(world)[seat];
      return {player.x,
              player.y,
              player.vx,
              player.vy,
              static_cast<sim::Status>(player.status),
              player.on_ground,
              player.on_ground || player.coyote_timer > 0};
    });
  }

  void write(std::size_t seat, std::size_t column, std::int64_t raw) override {
    pack_.fields[column - buttons_column].write(state_.bytes().data(), seat, raw);
  }

  void save(Bytes& bytes) const override {
    bytes.insert(bytes.end(), state_.bytes().data(), state_.bytes().data() + snapshot_size_);
  }

  void load(std::span<const std::uint8_t> snapshot) override {
    std::memcpy(state_.bytes().data(), snapshot.data(), snapshot.size());
  }

  std::uint64_t mode(std::size_t seat) const override {
    return state_.visit(
        [&](const auto& world) { return mode_of(world, seat, pack_.actor_ranges); });
  }

  std::uint64_t fingerprint() const override { return fingerprint_of(state_); }
  bool changes_while_idle() const override { return pack_.engine.course().actor_count() > 0; }

  void check_start() const override {
    const auto flaw =
        state_.visit([&](const auto& world) { return why_unplayable(world, pack_.engine); });
    if (flaw) throw InputError("the 'set' lines leave " + *flaw);
  }

  std::uint32_t hash() const override { return sim::hash(state_); }
  Bytes state_bytes() const override { return {state_.bytes().begin(), state_.bytes().end()}; }

 private:
  const LoadedPack& pack_;
  sim::AnyWorld state_;
  std::size_t snapshot_size_ = snapshot_size(state_);
};

}  // namespace

LoadedPack::LoadedPack(formats::OwnedPack from, const sim::Tuning& tuning)
    : pack(std::move(from)),
      rules{pack.rules().level, tuning, pack.rules().starts, pack.rules().objects},
      columns(formats::columns_of(std::span(fields).subspan(1))) {
  // The platformer's columns follow its level's actors.
  columns.are_fixed = !tuning.is_platformer();
}

std::unique_ptr<Machine> start_built_in(const LoadedPack& pack, int player_count) {
  return std::make_unique<BuiltInMachine>(pack, player_count);
}

}  // namespace framelock::machines
