#include "net/link/linked_game.h"

#include <algorithm>

namespace framelock::link {

LinkedGame::LinkedGame(const sim::Rules& rules, const Terms& terms,
                       const std::optional<Hello>& call)
    : engine_(rules), terms_(terms), call_(call) {
  if (terms.start != nullptr) {
    states_[0] = *terms.start;
  } else {
    engine_.start(states_[0], static_cast<int>(terms.player_count));
  }
}

void LinkedGame::for_each_peer(auto action) {
  for (std::size_t seat = 0; seat < terms_.player_count; ++seat) {
    if (seat != terms_.seat) action(seat, peers_[seat]);
  }
}

void LinkedGame::hear(std::size_t seat, const Packet& packet) {
  if (departure_ || seat >= terms_.player_count || seat == terms_.seat) return;
  if (const auto* inputs = std::get_if<Inputs>(&packet)) {
    hear_inputs(seat, *inputs);
  } else if (const auto* check = std::get_if<Check>(&packet)) {
    desync_check_.hear(seat, *check);
  } else if (const auto* farewell = std::get_if<Farewell>(&packet)) {
    end({farewell->ending, seat});
  } else if (peers_[seat].playing) {
    end({Ending::left, seat});  // it is back in the lobby
  }
}

void LinkedGame::hear_inputs(std::size_t seat, const Inputs& inputs) {
  Peer& peer = peers_[seat];
  peer.silence = 0;
  peer.playing = true;
  seats_[seat].dropped = inputs.dropped;
  seats_[seat].lead = inputs.lead;
  acknowledge(peer.heard, inputs.heard[terms_.seat], own_pads());
  receive_pads(inputs, seats_[seat].pads);
}

void LinkedGame::update(std::optional<sim::Pad> pad, Outbox& outbox) {
  watch_peers();
  if (departure_) {
    outbox.send(Farewell{departure_->ending});
  } else if (call_) {
    outbox.send(*call_);
  } else {
    if (pad) rollback_.take(*pad, terms_.input_delay + max_rollback);
    // The inputs are sent first, so that the words travel while the console plays.
    outbox.send(next_inputs());
    play(outbox);
  }
}

void LinkedGame::watch_peers() {
  if (departure_) return;
  bool all_playing = true;
  for_each_peer([&](std::size_t seat, Peer& peer) {
    all_playing = all_playing && peer.playing;
    if (++peer.silence > unplugged_frames) end({Ending::unplugged, seat});
    if (desync_check_.disagrees(seat)) end({Ending::desync, seat});
  });
  if (all_playing) call_.reset();
}

Inputs LinkedGame::next_inputs() {
  Inputs inputs{.lead = seats_[terms_.seat].lead};
  std::uint32_t heard_by_all = pads_taken();
  for_each_peer([&](std::size_t seat, const Peer& peer) {
    inputs.heard[seat] = stamp_of(seats_[seat].pads.count());
    heard_by_all = std::min(heard_by_all, peer.heard);
  });
  sender_.fill(inputs, own_pads(), heard_by_all);
  return inputs;
}

void LinkedGame::play(Outbox& outbox) {
  const std::uint32_t confirmed = rollback_.confirmed();
  // The copy is on the stack, which is the console's fast memory.
  sim::AnyWorld world = state(rollback_.rewind());
  const std::uint32_t last = std::max(pads_taken(), terms_.input_delay) - terms_.input_delay;
  rollback_.play_to(last, [&](std::uint32_t frame, const sim::Pads& pads) {
    engine_.tick(world, pads);
    states_[frame % Rollback::kept_frames].assign(world);
  });
  for (std::uint32_t frame = confirmed + 1; frame <= rollback_.confirmed(); ++frame) {
    if (const auto check = desync_check_.confirm(state(frame))) outbox.send(*check);
  }
}

void LinkedGame::end(Departure departure) {
  if (!departure_) departure_ = departure;
}

}  // namespace framelock::link
