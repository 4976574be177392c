#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "net/protocol/rom.h"
#include "net/rollback/linked_set.h"
#include "net/rollback/plan.h"
#include "sim/hash.h"

namespace framelock::testing {

inline protocol::RomIdentity fake_rom() { return {"duel.gba", "1234", "mGBA 0.10.1", 1, "abcd"}; }

// Consoles whose states follow from their saves, and from every pad that any has been given.
class FakeConsoles final : public rollback::LinkedSet {
 public:
  struct Flaw {
    std::uint32_t frame = 0;
    std::size_t console = 0;
  };

  explicit FakeConsoles(std::span<const std::string> saves) : count_(saves.size()) {
    for (std::size_t console = 0; console < count_; ++console) {
      sim::Hash hash;
      for (const char byte : saves[console]) hash.add_word(static_cast<std::uint8_t>(byte));
      state_[console] = hash.value();
    }
  }

  rollback::Hashes run_frame(std::uint32_t frame, const sim::Pads& pads, bool is_shown) override {
    const rollback::Hashes before = state_;
    for (std::size_t console = 0; console < count_; ++console) {
      const std::uint32_t heard = before[(console + 1) % count_];
      state_[console] = sim::Hash{}
                            .add_word(before[console])
                            .add_word(heard)
                            .add_word(pads[console].bits)
                            .value();
    }
    if (flaw && flaw->frame == frame) ++state_[flaw->console];
    if (is_shown) shown.push_back(frame);
    return state_;
  }

  void save(std::size_t slot) override { slots_.at(slot) = state_; }
  void load(std::size_t slot) override { state_ = slots_.at(slot); }
  protocol::Time frame_cost() const override { return cost; }

  protocol::Time cost = std::chrono::milliseconds(3);
  std::optional<Flaw> flaw;
  std::vector<std::uint32_t> shown;

 private:
  std::size_t count_;
  rollback::Hashes state_{};
  std::array<rollback::Hashes, rollback::max_depth + 1> slots_{};
};

}  // namespace framelock::testing
