// This part of Room tells everyone who is there.

#include <algorithm>

#include "net/link/linked_game.h"
#include "net/protocol/wire.pb.h"
#include "net/server/room.h"

namespace framelock::server {
namespace {

// Returns the least input delay at which framelock's own ROM seldom stalls.
std::uint32_t input_delay_for(Time path) {
  // This allows for the cable at each end, and for a packet or two that have to be repeated.
  constexpr std::int64_t overhead_frames = 5;
  const std::int64_t frames = path / protocol::frame_time + overhead_frames;
  return static_cast<std::uint32_t>(
      std::clamp<std::int64_t>(frames - link::max_rollback, 1, link::max_input_delay));
}

// A ping wavers, and each Roster costs a message to everyone.
bool has_ping_changed(const Seat& seat) {
  const auto [low, high] = std::minmax(seat.ping_ms, seat.shown.ping_ms);
  return high - low > (low == 0 ? 0 : 4 + low / 8);
}

}  // namespace

bool Room::is_away(const Seat& seat, Time now) const {
  const Time silence = now - seat.route.heard_at;
  return seat.taken && silence > rejoin_silence &&
         (silence > away_silence || services_.connections.find(seat.route.connection) == nullptr);
}

wire::ServerMessage Room::roster(Time now) const {
  wire::ServerMessage message;
  wire::Roster& roster = *message.mutable_roster();
  for (std::size_t seat = 0; seat < seats_.size(); ++seat) {
    wire::Roster::Seat& entry = *roster.add_seats();
    if (const Seat& player = seats_[seat]; player.taken) {
      entry.set_taken(true);
      entry.set_name(player.name);
      entry.set_is_browser(player.is_browser);
      entry.set_is_away(is_away(player, now));
      entry.set_ping_ms(player.ping_ms);
    }
    if (!referee_) continue;
    entry.set_drop_frame(referee_->drop_frame(seat));
    entry.set_absence(seats_[seat].game.absence);
  }
  roster.set_game(game_);
  roster.set_started(referee_ != nullptr);
  roster.set_watcher_count(static_cast<std::uint32_t>(spectators_.watcher_count()));
  roster.set_shared_rom_bytes(static_cast<std::uint32_t>(shared_rom_bytes()));
  if (playlist_.input_delay()) {
    roster.set_input_delay(*playlist_.input_delay());
  } else if (referee_ && playlist_.rom()) {
    roster.set_path_ms(static_cast<std::uint32_t>(path_ / std::chrono::milliseconds(1)));
  } else if (referee_) {
    roster.set_input_delay(input_delay_for(path_));
  }
  return message;
}

void Room::send_roster(Time now) {
  if (closed_) return;
  for (Seat& seat : seats_) seat.shown = {is_away(seat, now), seat.ping_ms};
  shown_watchers_ = spectators_.watcher_count();
  roster_at_ = now;
  const wire::ServerMessage message = roster(now);
  broadcast(message);
  spectators_.tell_watchers(message);
  lookups_.tell(message);
}

void Room::send_roster_if_changed(Time now) {
  const bool is_ping_due = now - roster_at_ >= ping_interval;
  const auto has_changed = [&](const Seat& seat) {
    return is_away(seat, now) != seat.shown.is_away ||
           (has_ping_changed(seat) && (is_ping_due || seat.shown.ping_ms == 0));
  };
  if (std::ranges::any_of(seats_, has_changed) || spectators_.watcher_count() != shown_watchers_) {
    send_roster(now);
  }
}

}  // namespace framelock::server
