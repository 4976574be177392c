#include "net/server/spectators.h"

#include <algorithm>

#include "net/protocol/wire.pb.h"

namespace framelock::server {
namespace {

constexpr std::size_t max_unseen_bytes = max_backlog_bytes * 3 / 4;

Refusal too_far_behind() {
  return {wire::Goodbye::SLOW_READER, "the client has fallen too far behind the game"};
}

}  // namespace

std::size_t Spectators::watcher_count() const {
  return std::ranges::count_if(viewers_, [](const auto& each) { return each.second.is_watcher; });
}

void Spectators::add_watcher(ConnectionId id) {
  ++services_.metrics.watchers;
  feed(id, viewers_[id] = {.is_watcher = true});
}

void Spectators::brief(ConnectionId id) {
  feed(id, viewers_[id] = {.history = history_, .briefing_bytes = history_->size()});
}

void Spectators::remove(ConnectionId id) {
  const auto gone = viewers_.extract(id);
  if (gone && gone.mapped().is_watcher) --services_.metrics.watchers;
}

void Spectators::take_seen(ConnectionId id, std::size_t bytes) {
  const auto found = viewers_.find(id);
  if (found == viewers_.end()) return;
  Spectator& viewer = found->second;
  viewer.unseen -= std::min(viewer.unseen, bytes);
  if (bytes == 0) {
    wire::ServerMessage answer;
    answer.mutable_footage();
    services_.connections.send(id, answer);
  }
  feed(id, viewer);
}

void Spectators::close(const Refusal& refusal, Time now) {
  last_words_ = refusal;
  closed_at_ = now;
  tick(now);
}

void Spectators::dismiss_watchers(const Refusal& refusal) {
  for (auto next = viewers_.begin(); next != viewers_.end();) {
    const ConnectionId id = next->first;
    if (!next++->second.is_watcher) continue;
    remove(id);
    services_.connections.dismiss(id, refusal);
  }
}

void Spectators::tell_watchers(const wire::ServerMessage& message) {
  for (const auto& [id, viewer] : viewers_) {
    if (viewer.is_watcher) services_.connections.send(id, message);
  }
}

void Spectators::tick(Time now) {
  for (auto next = viewers_.begin(); next != viewers_.end();) {
    auto& [id, viewer] = *next++;
    const Time ended_at = (viewer.history ? viewer.history->ended_at : closed_at_).value_or(now);
    if (now - ended_at > footage_time) services_.connections.dismiss(id, too_far_behind());
    feed(id, viewer);
  }
}

void Spectators::feed(ConnectionId id, Spectator& viewer) {
  while (services_.connections.find(id) != nullptr && send_footage(id, viewer)) continue;
  if (viewer.is_watcher && !viewer.history && viewer.unseen == 0 && last_words_) {
    services_.connections.dismiss_once_written(id, *last_words_);
    return remove(id);
  }
  const bool is_briefed = !viewer.is_watcher && viewer.position == viewer.briefing_bytes;
  if (is_briefed || services_.connections.find(id) == nullptr) remove(id);
}

// Returns whether it got any further.
bool Spectators::send_footage(ConnectionId id, Spectator& viewer) {
  if (!viewer.history) {
    viewer.position = 0;
    viewer.history = history_;
    return viewer.history != nullptr;
  }
  const std::size_t end = viewer.is_watcher ? viewer.history->size() : viewer.briefing_bytes;
  if (viewer.is_watcher && viewer.position == end && viewer.history->ended_at) {
    viewer.history = nullptr;
    return true;
  }
  const std::size_t most = std::min(end - viewer.position, max_unseen_bytes - viewer.unseen);
  if (most == 0) return false;
  const std::string_view bytes = viewer.history->from(viewer.position).substr(0, most);
  if (bytes.empty()) {
    services_.connections.dismiss(id, too_far_behind());
    return false;
  }
  wire::ServerMessage message;
  message.mutable_footage()->set_is_first(viewer.position == 0);
  message.mutable_footage()->set_match(std::string(bytes));
  viewer.position += bytes.size();
  viewer.unseen += bytes.size();
  services_.connections.send(id, message);
  return true;
}

}  // namespace framelock::server
