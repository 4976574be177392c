#pragma once

// A user's game in a few lines. Its columns are x and y, and the rest of its state is hidden.

#include <cstdint>
#include <cstring>
#include <functional>
#include <memory>
#include <utility>

#include "tools/formats/buttons.h"
#include "tools/machines/game.h"

namespace framelock::testing {

struct Toy {
  std::int64_t x = 0;
  std::int64_t y = 0;
  std::int64_t clock = 0;
  std::int64_t key = 0;
};

class ToyGame final : public machines::Game {
 public:
  using Tick = std::function<void(Toy&, sim::Pad)>;

  // No `buttons` are listed if they are "-".
  ToyGame(std::string_view buttons, Tick tick, std::uint32_t frame_cost = 1, int player_count = 1,
          machines::Snapshots snapshots = machines::Snapshots::whole)
      : Game({.player_count = player_count,
              .snapshots = snapshots,
              .frame_cost = frame_cost,
              .buttons = formats::parse_buttons(buttons)}),
        tick_(std::move(tick)) {}

  std::unique_ptr<machines::Machine> switch_on(const formats::StepSource&) const override {
    return std::make_unique<ToyMachine>(*this);
  }
  std::vector<formats::TuningKey> keys() const override { return {}; }
  machines::GamePointer with(formats::Overrides) const override { return nullptr; }

 private:
  class ToyMachine final : public machines::Machine {
   public:
    explicit ToyMachine(const ToyGame& game) : Machine(game.columns_), game_(game) {}

    void step(const sim::Pads& pads) override { game_.tick_(toy_, pads[0]); }
    formats::Value read(std::size_t, std::size_t column) const override {
      return {column == formats::first_game_column ? toy_.x : toy_.y};
    }
    void save(machines::Bytes& bytes) const override {
      bytes.resize(bytes.size() + sizeof toy_);
      std::memcpy(&bytes[bytes.size() - sizeof toy_], &toy_, sizeof toy_);
    }
    void load(std::span<const std::uint8_t> snapshot) override {
      std::memcpy(static_cast<void*>(&toy_), snapshot.data(), sizeof toy_);
    }

   private:
    const ToyGame& game_;
    Toy toy_;
  };

  Tick tick_;
  formats::Columns columns_{{{"x"}, {"y"}}};
};

}  // namespace framelock::testing
