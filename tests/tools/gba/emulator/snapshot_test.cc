// First, or mGBA's other headers lay their structs out differently from the library.
#include <mgba/flags.h>

#include <mgba/core/core.h>
#include <zlib.h>

#include <array>
#include <cstring>
#include <random>
#include <set>
#include <utility>

#include "tests/tools/gba/emulator/rom_file.h"
#include "third_party/catch2.h"
#include "tools/gba/emulator/console_group.h"

namespace framelock::emulator {
namespace {

// In the order of stress.c.
constexpr std::array<std::size_t, 6> chip_sizes{0, 32 << 10, 64 << 10, 128 << 10, 512, 8 << 10};

const RomImage& stress_rom() {
  static const RomImage rom = rom_file("tests/tools/gba/emulator/stress.gba");
  return rom;
}

using Dice = std::minstd_rand;

Buttons random_pad(Dice& dice) { return static_cast<Buttons>(dice() % 1024); }

// Consoles that have picked their chip. A step is a video frame of linked ones, and a tick of a
// lone one, which so stops anywhere in a frame.
class Stress {
 public:
  Stress(std::size_t seats, std::size_t chip, const Console::Options& options)
      : consoles_(std::vector<ConsoleGroup::Seat>(seats, {stress_rom(), options})) {
    for (std::size_t seat = 0; seat < seats; ++seat) {
      consoles_[seat].hold(static_cast<Buttons>(chip));
    }
    consoles_.run_frame();
    if (seats > 1) consoles_.cable().set_drop_percent(10);
    if (seats == 1) consoles_[0].on_sync([this] { return std::exchange(may_tick_, false); });
  }

  void step(std::uint32_t seed) {
    Dice dice(seed);
    for (std::size_t seat = 0; seat < consoles_.size(); ++seat)
      consoles_[seat].hold(random_pad(dice));
    may_tick_ = true;
    while (consoles_.run_frame() && consoles_.size() == 1) continue;
    for (std::size_t seat = 0; seat < consoles_.size(); ++seat)
      REQUIRE_FALSE(consoles_[seat].crash());
  }

  // What the game has seen and the meters have counted, which is not by way of a snapshot.
  std::vector<std::uint32_t> outcome() const {
    std::vector<std::uint32_t> words;
    for (std::size_t seat = 0; seat < consoles_.size(); ++seat) {
      const Bytes save = consoles_[seat].save_ram();
      const std::string_view text(reinterpret_cast<const char*>(save.data()), save.size());
      words.insert(words.end(), {consoles_[seat].checksum(), consoles_[seat].time(),
                                 consoles_[seat].cycles().idle, consoles_.bad_accesses(seat),
                                 static_cast<std::uint32_t>(std::hash<std::string_view>()(text))});
    }
    return words;
  }

  Bytes snapshot() const {
    Bytes bytes;
    consoles_.save(bytes);
    return bytes;
  }

  void load(ByteView snapshot) {
    consoles_.load(snapshot);
    CHECK(snapshot.empty());
  }

  Console& first() { return consoles_[0]; }

 private:
  ConsoleGroup consoles_;
  bool may_tick_ = false;
};

bool are_equal(const Bytes& one, const Bytes& other) {
  return one.size() == other.size() && std::memcmp(one.data(), other.data(), one.size()) == 0;
}

TEST_CASE("restored on any frame, consoles go on as if they had never stopped") {
  constexpr std::uint32_t steps = 60;
  constexpr std::uint32_t steps_compared = 8;
  const std::size_t chip = GENERATE(range<std::size_t>(0, chip_sizes.size()));
  const std::size_t seats = GENERATE_COPY(std::size_t{1}, 2 + chip % 3);
  const std::uint32_t seed = 1000 * (1 + chip);
  CAPTURE(chip, seats);
  const Bytes save(seats == 1 ? 0 : 300, 0x5A);
  const Console::Options options{.save_ram = save, .sync = {SyncRule::Kind::keys}};

  Stress straight(seats, chip, options);
  std::vector<Bytes> snapshots;
  std::vector<std::vector<std::uint32_t>> outcomes;
  for (std::uint32_t step = 0; step < steps; ++step) {
    snapshots.push_back(straight.snapshot());
    outcomes.push_back(straight.outcome());
    straight.step(seed + step);
  }
  CHECK(std::set(outcomes.begin(), outcomes.end()).size() == steps);

  // It has used another kind of chip, and before each restore it plays other buttons.
  Stress restored(seats, (chip + 3) % chip_sizes.size(), options);
  Dice dice(seed);
  for (int round = 0; round < 20; ++round) {
    for (std::uint32_t left = round == 0 ? steps : dice() % 6; left > 0; --left) {
      restored.step(dice());
    }
    const std::uint32_t first = round % 5 == 0 ? 0 : dice() % (steps - steps_compared);
    CAPTURE(first);
    restored.load(snapshots[first]);
    for (std::uint32_t step = first; step < first + steps_compared; ++step) {
      REQUIRE(restored.outcome() == outcomes[step]);
      restored.step(seed + step);
    }
    REQUIRE(are_equal(restored.snapshot(), snapshots[first + steps_compared]));
  }
}

TEST_CASE("a console that draws shows the same pictures after a restore") {
  const Console::Options options{.draws = true};
  Console straight(stress_rom(), options);
  Console restored(stress_rom(), options);
  Dice dice(1);
  std::set<std::uint32_t> colours;
  for (int frame = 0; frame < 100; ++frame) {
    Bytes snapshot;
    straight.save(snapshot);
    ByteView rest = snapshot;
    restored.hold(random_pad(dice));
    restored.run_frame();
    restored.load(rest);
    straight.run_frame();
    restored.run_frame();
    CAPTURE(frame);
    const std::size_t size = straight.picture().size_bytes();
    // The first frame starts part of the way down.
    if (frame > 0)
      REQUIRE(std::memcmp(straight.picture().data(), restored.picture().data(), size) == 0);
    colours.insert(straight.picture().begin(), straight.picture().begin() + screen_width);
  }
  CHECK(colours.size() > 20);
}

TEST_CASE("a game cannot tell that its sound is not made, or that its busy waits are skipped") {
  const std::size_t chip = GENERATE(range<std::size_t>(0, chip_sizes.size()));
  Console quick(stress_rom(), {});
  Console plain(stress_rom(), {});
  Dice dice(1 + chip);
  auto pad = static_cast<Buttons>(chip);
  std::size_t samples = 0;
  for (int frame = 0; frame < 600; ++frame, pad = random_pad(dice)) {
    quick.hold(pad);
    plain.hold(pad);
    quick.run_frame();
    samples += plain.take_sound().size();
    plain.core().runFrame(&plain.core());
    CAPTURE(chip, frame);
    REQUIRE(quick.checksum() == plain.checksum());
  }
  CHECK(samples > 9 * 2 * Console::samples_per_second);
  CHECK(quick.save_ram().size() == chip_sizes.at(chip));
}

TEST_CASE("a save keeps what lies past the part of the chip that the game has used") {
  constexpr std::size_t small_flash = 2;
  Bytes save((128 << 10) + 16, 7);
  Stress stress(1, small_flash, {.save_ram = save, .sync = {SyncRule::Kind::keys}});
  for (std::uint32_t step = 1; step < 100; ++step) stress.step(step);
  const Bytes after = stress.first().save_ram();
  REQUIRE(after.size() == save.size());
  CHECK_FALSE(are_equal(after, save));
  CHECK(std::equal(after.begin() + (64 << 10), after.end(), save.begin()));
}

// Matches hold these.
TEST_CASE("a console's hash is the CRC-32 of its registers, its fast RAM and its slow RAM") {
  Console console(stress_rom(), {});
  for (int frame = 0; frame < 30; ++frame) console.run_frame();
  Registers registers = console.registers();
  const bool is_thumb = (registers.cpsr & 0x20) != 0;
  registers.r.back() += is_thumb ? 2 : 4;
  std::vector<std::uint32_t> words(registers.r.begin(), registers.r.end());
  for (const auto& [first, end] :
       {std::pair(0x0300'0000U, 0x0300'8000U), {0x0200'0000U, 0x0204'0000U}}) {
    for (std::uint32_t address = first; address < end; address += 4)
      words.push_back(console.read(address, 4));
  }
  CHECK(console.checksum() ==
        crc32_z(0, reinterpret_cast<const Bytef*>(words.data()), 4 * words.size()));
}

TEST_CASE("what is written to one console's ROM reaches no other") {
  constexpr std::uint32_t fixed_byte = 0x0800'00B2;
  Console one(stress_rom(), {});
  const Console other(stress_rom(), {});
  one.poke(fixed_byte, 1);
  CHECK(one.read(fixed_byte, 1) == 1);
  CHECK(other.read(fixed_byte, 1) == 0x96);
  CHECK(stress_rom().bytes()[0xB2] == 0x96);
}

}  // namespace
}  // namespace framelock::emulator
