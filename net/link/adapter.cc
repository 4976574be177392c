#include "net/link/adapter.h"

namespace framelock::link {

void Adapter::speak() {
  for (std::size_t seat = 0; seat < table_.terms.player_count; ++seat) {
    if (seat != table_.terms.seat) senders_[seat].outbox.send(next_packet(seat));
  }
}

Packet Adapter::next_packet(std::size_t seat) {
  const Terms& terms = table_.terms;
  if (table_.ending) return Farewell{*table_.ending};
  if (!playing_) {
    const bool present = table_.started || table_.seats[seat].taken;
    return Hello{.digest = present ? table_.digest : 0,
                 .player_count = static_cast<std::uint8_t>(table_.started ? terms.player_count : 0),
                 .input_delay = static_cast<std::uint8_t>(terms.input_delay),
                 .refereed = true};
  }
  const SeatInputs& remote = table_.seats[seat];
  Inputs inputs{.dropped = remote.dropped, .lead = remote.lead};
  // The network repeats lost pads by itself, so the console need not wait for the far end.
  inputs.heard[terms.seat] = stamp_of(table_.seats[terms.seat].pads.count());
  senders_[seat].sender.fill(inputs, remote.pads, senders_[seat].heard);
  return inputs;
}

Words Adapter::exchange(Word word) {
  if (reader_.read(word)) {
    if (const auto packet = decode(reader_.payload())) hear(*packet);
  }
  Words words{};
  for (std::size_t seat = 0; seat < words.size(); ++seat) {
    words[seat] = seat < table_.terms.player_count ? senders_[seat].outbox.next() : absent_word;
  }
  words[table_.terms.seat] = word;
  return words;
}

void Adapter::hear(const Packet& packet) {
  if (const auto* inputs = std::get_if<Inputs>(&packet)) {
    playing_ = true;
    SeatInputs& local = table_.seats[table_.terms.seat];
    local.lead = inputs->lead;
    receive_pads(*inputs, local.pads);
    for (std::size_t seat = 0; seat < table_.terms.player_count; ++seat) {
      acknowledge(senders_[seat].heard, inputs->heard[seat], table_.seats[seat].pads);
    }
  } else if (playing_ && !std::holds_alternative<Check>(packet)) {
    left_ = true;
  }
}

}  // namespace framelock::link
