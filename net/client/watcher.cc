#include "net/client/watcher.h"

#include <fmt/core.h>

#include <utility>

#include "net/protocol/wire.pb.h"

namespace framelock::client {
namespace {

constexpr std::chrono::seconds seen_interval{1};
constexpr std::size_t max_unwatched_games = 16;

}  // namespace

Watcher::Watcher(Transport& transport, WatchRequest request, Time now)
    : ClientBase(transport, std::move(request.rom), now), code_(std::move(request.code)) {
  transport_.connect();
}

void Watcher::write_request(wire::Hello& hello) const { hello.set_watch(code_); }

void Watcher::on_disconnected(std::string_view why, Time /*now*/) {
  fail(
      fmt::format("{} the server: {}", phase_ == Phase::connecting ? "cannot reach" : "lost", why));
}

void Watcher::update(Time now) {
  if (now - heard_at_ > give_up_time) on_disconnected("it does not answer", now);
  if (phase_ != Phase::seated) return;
  if (unacknowledged_footage_ == 0 && now - sent_at_ < seen_interval) return;
  sent_at_ = now;
  send_seen();
}

void Watcher::receive(const wire::ServerMessage& message, Time /*now*/) {
  if (message.has_goodbye() && message.goodbye().reason() == wire::Goodbye::LEFT) {
    phase_ = Phase::done;
  } else if (message.has_goodbye()) {
    fail_with(message.goodbye());
  } else if (message.has_welcome() && phase_ == Phase::connecting) {
    player_count_ = message.welcome().player_count();
    phase_ = Phase::seated;
  } else if (message.has_desync()) {
    messages_.push_back(protocol::printable(message.desync().report()));
  } else if (!message.footage().match().empty()) {
    take_footage(message.footage().is_first(), message.footage().match());
  }
}

void Watcher::take_footage(bool is_first, std::string_view bytes) try {
  if (is_first) games_.emplace_back();
  if (games_.empty()) return fail(not_a_server);
  if (games_.size() > max_unwatched_games) return fail("the room is too many games ahead");
  games_.back().add(bytes);
  const auto& match = games_.back().match();
  if (match && (std::cmp_not_equal(match->player_count, player_count_) ||
                match->rom.has_value() != rom_.has_value())) {
    games_.pop_back();
    fail(not_a_server);
  }
} catch (const protocol::MatchError& error) {
  fail(fmt::format("cannot follow the room: {}", error.what()));
}

const protocol::Match* Watcher::game() const {
  if (games_.empty()) return nullptr;
  const auto& match = games_.front().match();
  return match ? &*match : nullptr;
}

}  // namespace framelock::client
