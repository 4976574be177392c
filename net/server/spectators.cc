#include "net/server/spectators.h"

#include <algorithm>
#include <utility>

#include "net/protocol/wire.pb.h"

namespace framelock::server {
namespace {

constexpr std::size_t max_unseen_bytes = max_backlog_bytes * 3 / 4;

// A watcher who is more games behind than this misses the oldest of them.
constexpr std::size_t max_coming_games = 2;

Refusal too_far_behind() {
  return {wire::Goodbye::SLOW_READER, "the client has fallen too far behind the game"};
}

}  // namespace

std::size_t Spectators::watcher_count() const {
  return std::ranges::count_if(by_connection_,
                               [](const auto& each) { return each.second.is_watcher; });
}

void Spectators::add_watcher(ConnectionId id) {
  ++services_.metrics.watchers;
  feed(id, by_connection_[id] = {.is_watcher = true, .history = history_});
}

void Spectators::show(std::shared_ptr<const InputHistory> history) {
  history_ = std::move(history);
  for (auto& [id, spectator] : by_connection_) {
    if (!history_ || !spectator.is_watcher) continue;
    auto& coming = spectator.coming;
    if (coming.size() == max_coming_games) coming.erase(coming.begin());
    coming.push_back(history_);
  }
}

void Spectators::brief(ConnectionId id) {
  feed(id, by_connection_[id] = {.history = history_, .briefing_bytes = history_->size()});
}

void Spectators::remove(ConnectionId id) {
  const auto gone = by_connection_.extract(id);
  if (gone && gone.mapped().is_watcher) --services_.metrics.watchers;
}

void Spectators::take_seen(ConnectionId id, std::size_t bytes) {
  const auto found = by_connection_.find(id);
  if (found == by_connection_.end()) return;
  Spectator& spectator = found->second;
  spectator.unseen -= std::min(spectator.unseen, bytes);
  if (bytes == 0) {
    wire::ServerMessage answer;
    answer.mutable_footage();
    services_.connections.send(id, answer);
  }
  feed(id, spectator);
}

void Spectators::close(const Refusal& refusal, Time now) {
  goodbye_ = refusal;
  closed_at_ = now;
  tick(now);
}

void Spectators::dismiss_watchers(const Refusal& refusal) {
  for (auto next = by_connection_.begin(); next != by_connection_.end();) {
    const ConnectionId id = next->first;
    if (!next++->second.is_watcher) continue;
    remove(id);
    services_.connections.dismiss(id, refusal);
  }
}

void Spectators::tell_watchers(const wire::ServerMessage& message) {
  for (const auto& [id, spectator] : by_connection_) {
    if (spectator.is_watcher) services_.connections.send(id, message);
  }
}

void Spectators::tick(Time now) {
  for (auto next = by_connection_.begin(); next != by_connection_.end();) {
    auto& [id, spectator] = *next++;
    const Time ended_at =
        (spectator.history ? spectator.history->ended_at : closed_at_).value_or(now);
    if (now - ended_at > footage_time) services_.connections.dismiss(id, too_far_behind());
    feed(id, spectator);
  }
}

void Spectators::feed(ConnectionId id, Spectator& spectator) {
  while (services_.connections.find(id) != nullptr && send_footage(id, spectator)) continue;
  if (spectator.is_watcher && !spectator.history && spectator.unseen == 0 && goodbye_) {
    services_.connections.dismiss_once_written(id, *goodbye_);
    return remove(id);
  }
  const bool is_briefed = !spectator.is_watcher && spectator.position == spectator.briefing_bytes;
  if (is_briefed || services_.connections.find(id) == nullptr) remove(id);
}

// Returns whether it got any further.
bool Spectators::send_footage(ConnectionId id, Spectator& spectator) {
  if (!spectator.history) {
    if (spectator.coming.empty()) return false;
    spectator.position = 0;
    spectator.history = spectator.coming.front();
    spectator.coming.erase(spectator.coming.begin());
    return true;
  }
  const std::size_t end =
      spectator.is_watcher ? spectator.history->size() : spectator.briefing_bytes;
  if (spectator.is_watcher && spectator.position == end && spectator.history->ended_at) {
    spectator.history = nullptr;
    return true;
  }
  const std::size_t most = std::min(end - spectator.position, max_unseen_bytes - spectator.unseen);
  if (most == 0) return false;
  const std::string_view bytes = spectator.history->from(spectator.position).substr(0, most);
  if (bytes.empty()) {
    services_.connections.dismiss(id, too_far_behind());
    return false;
  }
  wire::ServerMessage message;
  message.mutable_footage()->set_is_first(spectator.position == 0);
  message.mutable_footage()->set_match(std::string(bytes));
  spectator.position += bytes.size();
  spectator.unseen += bytes.size();
  services_.connections.send(id, message);
  return true;
}

}  // namespace framelock::server
