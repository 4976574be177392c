#include "tools/cartridge/replay_rom.h"

#include <algorithm>

#include "sim/log/save_log.h"

namespace framelock::cartridge {
namespace {

using Bytes = std::vector<std::uint8_t>;

class GrowingLog final : public sim::LogMedium {
 public:
  std::size_t size() const override { return gba::max_rom_size; }

  void write(std::size_t offset, std::span<const std::uint8_t> more) override {
    bytes.resize(std::max(bytes.size(), offset + more.size()));
    std::copy(more.begin(), more.end(), &bytes[offset]);
  }

  Bytes bytes;
};

Bytes log_of(const RomReplay& replay) {
  const formats::OwnedPack& game = replay.game;
  const sim::Pack pack{game.rules(), game.level_name(), game.tuning_name()};
  GrowingLog log;
  sim::LogWriter writer(
      log, sim::LogHeader::of(pack, sim::level_digest(pack.rules), replay.player_count));
  machines::Playhead host = replay.on_host();
  for (const sim::Pads& pads : replay.pads) {
    host.play({1, pads});
    writer.add(pads, world_of(host));
  }
  writer.flush(world_of(host));
  return std::move(log.bytes);
}

}  // namespace

Bytes keypad_rom(const RomReplay& replay) {
  const gba::Boot boot = replay.player_count == 1 ? gba::Boot::scripted : gba::Boot::link_scripted;
  return assemble_rom({.boot = boot, .start = replay.start.value_or(sim::AnyWorld{})},
                      {&replay.game, 1}, {});
}

Bytes replay_rom(const RomReplay& replay, const art::Art& art) {
  return assemble_rom({.boot = gba::Boot::replay, .start = replay.start.value_or(sim::AnyWorld{})},
                      {&replay.game, 1}, log_of(replay), art);
}

}  // namespace framelock::cartridge
