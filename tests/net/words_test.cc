#include "net/link/words.h"

#include <vector>

#include "net/link/packets.h"
#include "third_party/catch2.h"

namespace framelock::link {
namespace {

const Inputs sample{.after = 126,
                    .count = 5,
                    .dropped = true,
                    .lead = 77,
                    .heard = {1, 0, 127, 64},
                    .pads = {{{0x3FF}, {0}, {0x155}, {0x2AA}, {1}}}};

std::vector<Word> words_of(const Packet& packet) {
  const Burst burst(encode(packet));
  return {burst.words().begin(), burst.words().end()};
}

std::vector<Packet> packets_in(const std::vector<Word>& words) {
  std::vector<Packet> packets;
  WordReader reader;
  for (const Word word : words) {
    if (reader.read(word)) packets.push_back(decode(reader.payload()).value());
  }
  return packets;
}

TEST_CASE("a packet reads back as it was written") {
  const auto inputs = std::get<Inputs>(packets_in(words_of(sample)).at(0));
  CHECK(inputs.after == 126);
  CHECK(inputs.dropped);
  CHECK(inputs.lead == 77);
  CHECK(inputs.heard == sample.heard);
  CHECK(inputs.pads == sample.pads);

  const auto hello =
      std::get<Hello>(packets_in(words_of(Hello{1, 65535, 0xDEADBEEF, 4, 10})).at(0));
  CHECK(hello.choice == 65535);
  CHECK(hello.digest == 0xDEADBEEF);
  CHECK(hello.player_count == 4);
  CHECK(hello.input_delay == 10);
}

TEST_CASE("the words on the cable are those of the manual") {
  // Worked out from docs/protocols.md: kind 3 and ending 2 make the cell 0b1011.
  CHECK(words_of(Farewell{Ending::desync}) == std::vector<Word>{0x200B, 0x4CAE, 0xC921});
}

TEST_CASE("no word looks like an empty socket or a silent line") {
  for (const Word fill : {Word{0}, Word{0x1FFF}}) {
    Payload payload{.size = Payload::max_cells};
    payload.cells.fill(fill);
    const Burst burst(payload);
    for (const Word word : burst.words()) CHECK((word != 0 && word != absent_word));
  }
}

TEST_CASE("repeated and idle words lose nothing") {
  std::vector<Word> padded;
  for (const Word word : words_of(sample))
    padded.insert(padded.end(), {word, word, idle_word, 0xFFFF});
  CHECK(packets_in(padded).size() == 1);
}

TEST_CASE("any one lost or corrupt word costs its own packet and no other") {
  const std::vector<Word> intact = words_of(sample);
  const std::vector<Word> next = words_of(Check{3, 99});
  const auto only_the_next_survives = [&](std::vector<Word> words) {
    words.insert(words.end(), next.begin(), next.end());
    const auto packets = packets_in(words);
    return packets.size() == 1 && std::holds_alternative<Check>(packets[0]);
  };
  for (std::size_t position = 0; position < intact.size(); ++position) {
    std::vector<Word> words = intact;
    int survivors = 0;
    for (int flips = 1; flips <= 0xFFFF; flips += 51) {
      words[position] = static_cast<Word>(intact[position] ^ flips);
      survivors += only_the_next_survives(words) ? 0 : 1;
    }
    CHECK(survivors == 0);
    words.erase(words.begin() + static_cast<std::ptrdiff_t>(position));
    CHECK(only_the_next_survives(words));
  }
}

TEST_CASE("stamps measure across their wrap") {
  CHECK(distance(stamp_of(130), 125) == 5);
  CHECK(distance(stamp_of(1'000'000), 1'000'040) == -40);
}

}  // namespace
}  // namespace framelock::link
