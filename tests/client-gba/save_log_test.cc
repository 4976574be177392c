#include "sim/log/save_log.h"

#include "tests/client-gba/player.h"
#include "tests/support/scene.h"
#include "third_party/catch2.h"

namespace framelock::gba {
namespace {

using Bytes = std::vector<std::uint8_t>;

struct Memory final : sim::LogMedium {
  explicit Memory(Bytes initial) : bytes(std::move(initial)) {}

  std::size_t size() const override { return bytes.size(); }

  void write(std::size_t offset, std::span<const std::uint8_t> more) override {
    for (const std::uint8_t byte : more) {
      bytes.at(offset++) = byte;
      if (after_each_byte) after_each_byte();
    }
  }

  Bytes bytes;
  std::function<void()> after_each_byte;
};

struct Reading {
  sim::LogFault fault;
  bool ran_out_of_room;
  std::vector<sim::Pads> pads;
};

Reading read_all(std::span<const std::uint8_t> bytes) {
  sim::LogReader reader(bytes);
  std::vector<sim::Pads> pads;
  for (sim::LogBlock block; reader.read(block);) {
    pads.insert(pads.end(), block.pads.begin(), block.pads.begin() + block.frames);
  }
  return {reader.fault(), reader.ran_out_of_room(), pads};
}

// `played` grows as the game goes on.
void record(Memory& memory, int players, int frames, std::vector<sim::Pads>& played) {
  const formats::OwnedPack game = testing::game_of(testing::yard, "friction");
  sim::LogWriter writer(memory, sim::LogHeader::of({game.rules(), "yard", "friction"}, 7, players));
  sim::World world = sim::start_world(game.rules(), players);
  testing::RandomPads random(frames);
  for (int frame = 0; frame < frames; ++frame) {
    std::copy_n(random.next().begin(), players, played.emplace_back().begin());
    sim::tick(world, game.rules(), played.back());
    writer.add(played.back(), world);
  }
  writer.flush(world);
}

Bytes log_of(int players, int frames, std::size_t size) {
  Memory memory(Bytes(size, 0xFF));
  std::vector<sim::Pads> played;
  record(memory, players, frames, played);
  return memory.bytes;
}

bool is_prefix(const std::vector<sim::Pads>& part, const std::vector<sim::Pads>& whole) {
  return part.size() <= whole.size() && std::equal(part.begin(), part.end(), whole.begin());
}

TEST_CASE("a log gives back every player's buttons") {
  const int players = GENERATE(1, 2, 3, 4);
  const int frames = GENERATE(0, 1, 49, 50, 51, 777);
  Memory memory(Bytes(sim::save_ram_size, 0));
  std::vector<sim::Pads> played;
  record(memory, players, frames, played);
  const Reading reading = read_all(memory.bytes);
  CHECK(reading.fault == sim::LogFault::none);
  CHECK(reading.pads == played);
  CHECK_FALSE(reading.ran_out_of_room);
}

TEST_CASE(
    "power that fails after any byte loses under a second, and shows nothing of an old game") {
  Memory memory(log_of(2, 900, 2000));
  std::vector<sim::Pads> played;
  memory.after_each_byte = [&] {
    const Reading reading = read_all(memory.bytes);
    if (played.empty() && reading.fault == sim::LogFault::not_a_log) return;
    REQUIRE(reading.fault == sim::LogFault::none);
    REQUIRE(is_prefix(reading.pads, played));
    REQUIRE(played.size() - reading.pads.size() < 60);
  };
  record(memory, 2, 400, played);
  CHECK(read_all(memory.bytes).pads.size() == 400);
}

TEST_CASE("a full log of any size keeps what it has, and says that it is full") {
  for (std::size_t size = 200; size < 260; ++size) {
    Memory memory(Bytes(size, 0));
    std::vector<sim::Pads> played;
    record(memory, 1, 1000, played);
    const Reading reading = read_all(memory.bytes);
    REQUIRE(reading.fault == sim::LogFault::none);
    REQUIRE(reading.ran_out_of_room);
    REQUIRE(reading.pads.size() >= 100);
    REQUIRE(is_prefix(reading.pads, played));
  }
}

TEST_CASE("a log that is set aside lasts until the next needs its room, and costs that none") {
  constexpr std::size_t size = 1200;
  const int old_frames = GENERATE(300, 1500);  // the second lies under its own copy
  const int new_frames = GENERATE(0, 200, 9000);
  Memory memory(log_of(1, old_frames, size));
  const Reading before = read_all(memory.bytes);
  REQUIRE_FALSE(before.ran_out_of_room);
  memory.after_each_byte = [&] {
    const Reading reading = read_all(memory.bytes);
    REQUIRE((reading.fault == sim::LogFault::not_a_log || reading.pads == before.pads));
  };
  sim::set_log_aside(memory, Bytes(memory.bytes));
  memory.after_each_byte = {};
  std::vector<sim::Pads> played;
  record(memory, 1, new_frames, played);

  CHECK(read_all(memory.bytes).pads == read_all(log_of(1, new_frames, size)).pads);
  const auto kept = sim::log_set_aside(memory.bytes);
  CHECK(kept.empty() == (new_frames == 9000));
  if (!kept.empty()) CHECK(read_all(kept).pads == before.pads);
}

TEST_CASE("a game with no frames does not displace the one that is set aside") {
  Memory memory(log_of(1, 300, 1200));
  for (std::vector<sim::Pads> none; const int restart : {1, 2}) {
    sim::set_log_aside(memory, Bytes(memory.bytes));
    record(memory, 1, 0, none);
    CAPTURE(restart);
    CHECK(read_all(sim::log_set_aside(memory.bytes)).pads.size() == 300);
  }
}

TEST_CASE("every flipped bit and every cut of a log is noticed") {
  Bytes log = log_of(2, 130, 1000);
  while (log.back() == 0xFF) log.pop_back();
  REQUIRE(read_all(log).fault == sim::LogFault::none);
  for (std::size_t at = 0; at < log.size(); ++at) {
    REQUIRE(read_all(std::span(log).first(at)).fault != sim::LogFault::none);
    for (int bit = 0; bit < 8; ++bit) {
      Bytes damaged = log;
      damaged[at] ^= 1 << bit;
      REQUIRE(read_all(damaged).fault != sim::LogFault::none);
    }
  }
}

}  // namespace
}  // namespace framelock::gba
