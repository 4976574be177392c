#include "tools/machines/rom/live_rom.h"

#include <fmt/core.h>

#include <algorithm>

namespace framelock::machines {
namespace {

class LiveRom final : public LiveMachine {
 public:
  LiveRom(TunedPointer game, emulator::ByteView snapshot, InputQueue owed)
      : runner_(std::move(game), true), owed_(std::move(owed)) {
    if (!snapshot.empty()) runner_.load(snapshot);
  }

  std::size_t seats() const override { return runner_.seats(); }

  void run_frame(const Keypad& keypad) override {
    const std::uint32_t frame = runner_.console(0).video_frame();
    runner_.run_frame([&](std::size_t seat) -> std::optional<sim::Pad> {
      if (!allows_early_ticks_ && is_past(frame, seat)) return std::nullopt;
      const std::uint32_t tick = runner_.ticks(seat);
      owed_.make_writes(runner_, seat);
      return tick < owed_.end() ? owed_.pads(tick)[seat] : keypad(seat, tick - owed_.end());
    });
  }

  void allow_early_ticks() override { allows_early_ticks_ = true; }

  std::uint32_t ticks(std::size_t seat) const override {
    return std::max(runner_.ticks(seat), owed_.end()) - owed_.end();
  }

  void write(std::size_t seat, std::size_t column, std::int64_t raw) override {
    runner_.write(seat, column, raw);
  }

  std::optional<std::string> complaint() const override {
    try {
      runner_.check_progress();
      return std::nullopt;
    } catch (const Fault& fault) {
      return fault.what();
    }
  }

  void set_drawn(std::size_t seat, bool is_drawn) override {
    runner_.console(seat).skip_drawing(!is_drawn);
  }

  std::span<const std::uint32_t> picture(std::size_t seat) const override {
    return runner_.console(seat).picture();
  }

  std::vector<std::int16_t> take_sound(std::size_t seat) override {
    return runner_.console(seat).take_sound();
  }

  Bytes save_ram(std::size_t seat) const override { return runner_.console(seat).save_ram(); }

  void save(Bytes& bytes) const override { runner_.save(bytes); }
  void load(std::span<const std::uint8_t> snapshot) override { runner_.load(snapshot); }

  std::uint32_t hash(std::size_t seat) const override { return runner_.console(seat).checksum(); }

  Identity identity() const override {
    const TunedRom& game = *runner_.game();
    std::string rest =
        fmt::format("{} {}", static_cast<int>(game.rom->sync.kind), game.drop_percent);
    for (const auto& function : game.rom->sync.functions)
      rest += fmt::format(" {}", function.entry);
    for (std::size_t key = 0; key < game.key_values.size(); ++key) {
      if (const auto value = game.key_values[key]) {
        rest += fmt::format(" {}={}", game.rom->keys[key].knob.name, *value);
      }
    }
    return {game.rom->digest, formats::digest_of(rest), emulator::emulator_version(),
            emulator::cable_version};
  }

 private:
  // A console that waited while a whole frame behind the parent would never catch up.
  bool is_past(std::uint32_t frame, std::size_t seat) const {
    const std::uint32_t own = runner_.console(seat).video_frame();
    return own > frame && own >= runner_.console(0).video_frame();
  }

  RomRunner runner_;
  InputQueue owed_;
  bool allows_early_ticks_ = false;
};

}  // namespace

std::unique_ptr<LiveMachine> start_live(TunedPointer game, emulator::ByteView snapshot,
                                        InputQueue owed) {
  return std::make_unique<LiveRom>(std::move(game), snapshot, std::move(owed));
}

}  // namespace framelock::machines
