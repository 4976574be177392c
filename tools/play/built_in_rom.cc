#include "tools/play/built_in_rom.h"

#include "tools/cartridge/rom_writer.h"
#include "tools/formats/provenance.h"
#include "tools/gba/emulator/console_group.h"

namespace framelock::play {
namespace {

// The largest level takes it a few seconds to check.
constexpr std::uint32_t max_idle_frames = 20 * 60;

class BuiltInRom final : public machines::LiveMachine {
 public:
  BuiltInRom(const emulator::Bytes& rom, std::size_t seats)
      : code_(formats::digest_of(std::string(rom.begin(), rom.end()))),
        consoles_(rom, seats, {.draws = true}) {
    for (std::size_t seat = 0; seat < seats; ++seat) {
      consoles_[seat].feed_keypad([this, seat] {
        if (consoles_[seat].probe().games_started == 0) return consoles_.start_when_ready();
        return (*keypad_)(seat, ticks(seat));
      });
    }
  }

  std::size_t seats() const override { return consoles_.size(); }

  void run_frame(const Keypad& keypad) override {
    keypad_ = &keypad;
    const std::uint32_t before = ticks(0);
    consoles_.run_frame();
    idle_frames_ = ticks(0) == before ? idle_frames_ + 1 : 0;
  }

  std::uint32_t ticks(std::size_t seat) const override {
    return consoles_[seat].probe().pads_taken;
  }

  // Built-in physics is only set before its first frame, and the ROM starts from that.
  void write(std::size_t, std::size_t, std::int64_t) override {}

  std::optional<std::string> complaint() const override {
    if (idle_frames_ <= max_idle_frames) return std::nullopt;
    return "the ROM has stopped playing";
  }

  void set_drawn(std::size_t seat, bool is_drawn) override {
    consoles_[seat].skip_drawing(!is_drawn);
  }

  std::span<const std::uint32_t> picture(std::size_t seat) const override {
    return consoles_[seat].picture();
  }

  std::vector<std::int16_t> take_sound(std::size_t seat) override {
    return consoles_[seat].take_sound();
  }

  emulator::Bytes save_ram(std::size_t seat) const override { return consoles_[seat].save_ram(); }

  void save(emulator::Bytes& bytes) const override { consoles_.save(bytes); }

  void load(emulator::ByteView snapshot) override {
    consoles_.load(snapshot);
    idle_frames_ = 0;
  }

  std::uint32_t hash(std::size_t seat) const override { return consoles_[seat].checksum(); }

  Identity identity() const override {
    return {code_, "", emulator::emulator_version(), emulator::cable_version};
  }

 private:
  std::string code_;
  emulator::ConsoleGroup consoles_;
  const Keypad* keypad_ = nullptr;  // during a frame
  std::uint32_t idle_frames_ = 0;
};

}  // namespace

std::unique_ptr<machines::LiveMachine> start_built_in_rom(const cartridge::RomReplay& inputs) {
  return std::make_unique<BuiltInRom>(cartridge::keypad_rom(inputs), inputs.player_count);
}

}  // namespace framelock::play
