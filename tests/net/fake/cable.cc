#include "tests/net/fake/cable.h"

#include <algorithm>

namespace framelock::testing {

Cable::Socket& Cable::plug(const formats::OwnedPack& game, const PadScript& script) {
  Socket& socket = sockets.emplace_back(game, script);
  socket.due = static_cast<int>(random_.between(0, 999));  // no two displays are in phase
  return socket;
}

void Cable::run(int frames) {
  for (const int end = frame_ + frames; frame_ < end; ++frame_) {
    for (int slot = 0; slot < link::transfers_per_frame; ++slot) {
      const int now = frame_ * 1000 + slot * 1000 / link::transfers_per_frame;
      for (Socket& socket : sockets) {
        if (now < socket.due) continue;
        socket.due += socket.period;
        if (frame_ >= socket.boot_frame) socket.player.run_frame();
      }
      if (is_live(sockets.front())) transfer();
    }
  }
}

void Cable::transfer() {
  link::Words words;
  words.fill(link::absent_word);
  std::array<bool, sim::max_players> late{};
  for (std::size_t seat = 0; seat < sockets.size(); ++seat) {
    Socket& socket = sockets[seat];
    late[seat] = random_.chance(faults_.repeated_percent);
    if (!late[seat]) socket.last_sent = socket.player.outgoing;
    if (is_live(socket)) words[seat] = socket.last_sent;
  }
  for (std::size_t seat = 0; seat < sockets.size(); ++seat) {
    if (!is_live(sockets[seat]) || late[seat]) continue;
    link::Words heard = words;
    for (link::Word& word : heard) {
      if (random_.chance(faults_.corrupt_percent)) word ^= 1U << random_.between(0, 15);
    }
    if (random_.chance(faults_.lost_percent)) heard.fill(link::absent_word);
    sockets[seat].player.exchange(heard, seat);
  }
}

bool Cable::run_until(const std::function<bool()>& is_done, int most_frames) {
  for (; most_frames > 0 && !is_done(); --most_frames) run(1);
  return is_done();
}

bool Cable::start(std::uint32_t input_delay) {
  link::Station& parent = sockets.front().player.console;
  if (!run_until([&] { return parent.lobby().ready_players() == sockets.size(); }, 600))
    return false;
  parent.start(input_delay);
  return true;
}

bool Cable::play_to(std::size_t confirmed_frames, int most_frames) {
  const auto is_there = [&](const Socket& socket) {
    return socket.player.confirmed.size() >= confirmed_frames;
  };
  return run_until([&] { return std::ranges::all_of(sockets, is_there); }, most_frames);
}

}  // namespace framelock::testing
