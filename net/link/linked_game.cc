#include "net/link/linked_game.h"

#include <algorithm>

namespace framelock::link {

LinkedGame::LinkedGame(const sim::Rules& rules, const Terms& terms,
                       const std::optional<Hello>& call)
    : rollback_(rules, terms), call_(call) {}

void LinkedGame::for_each_peer(auto action) {
  for (std::size_t seat = 0; seat < terms().player_count; ++seat) {
    if (seat != terms().seat) action(seat, peers_[seat]);
  }
}

void LinkedGame::hear(std::size_t seat, const Packet& packet) {
  if (departure_ || seat >= terms().player_count || seat == terms().seat) return;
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
  peer.dropped = inputs.dropped;
  peer.lead = inputs.lead;
  acknowledge(peer.heard, inputs.heard[terms().seat], own_pads());
  receive_pads(inputs, rollback_.pads(seat));
}

void LinkedGame::update(std::optional<sim::Pad> pad, Outbox& outbox) {
  watch_peers();
  if (departure_) {
    outbox.send(Farewell{departure_->ending});
  } else if (call_) {
    outbox.send(*call_);
  } else {
    if (pad) take(*pad);
    // Sent before playing, so that the words travel while the console works.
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

void LinkedGame::take(sim::Pad pad) {
  ++stats_.frames;
  if (!rollback_.has_room()) {
    ++stats_.stalls;
    ++stats_.waiting;
    return;
  }
  stats_.waiting = 0;
  Lead least = max_lead;
  for_each_peer([&](std::size_t, const Peer& peer) {
    if (!peer.dropped) least = std::min(least, peer.lead);
  });
  if (pace_.should_rest(rollback_.lead(), least)) {
    ++stats_.rests;
  } else {
    rollback_.pads(terms().seat).push(pad);
  }
}

Inputs LinkedGame::next_inputs() {
  Inputs inputs{.lead = pace_.lead()};
  std::uint32_t heard_by_all = pads_taken();
  for_each_peer([&](std::size_t seat, const Peer& peer) {
    inputs.heard[seat] = stamp_of(rollback_.pads(seat).count());
    heard_by_all = std::min(heard_by_all, peer.heard);
  });
  sender_.fill(inputs, own_pads(), heard_by_all);
  return inputs;
}

void LinkedGame::play(Outbox& outbox) {
  const std::uint32_t confirmed = rollback_.confirmed();
  stats_.depth = rollback_.advance();
  stats_.deepest = std::max(stats_.deepest, stats_.depth);
  for (std::uint32_t frame = confirmed + 1; frame <= rollback_.confirmed(); ++frame) {
    if (const auto check = desync_check_.confirm(rollback_.state(frame))) outbox.send(*check);
  }
}

void LinkedGame::end(Departure departure) {
  if (!departure_) departure_ = departure;
}

}  // namespace framelock::link
