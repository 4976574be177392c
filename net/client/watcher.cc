#include "net/client/watcher.h"

#include <fmt/core.h>

#include <utility>

#include "net/protocol/wire.pb.h"

namespace framelock::client {
namespace {

constexpr std::size_t max_unwatched_games = 16;

}  // namespace

Watcher::Watcher(Transport& transport, WatchRequest request, Time now)
    : ClientBase(transport, {.is_browser = request.is_browser}, std::move(request.rom), now),
      asked_code_(std::move(request.code)) {}

void Watcher::write_request(wire::Hello& hello) const { hello.set_watch(asked_code_); }

void Watcher::on_disconnected(std::string_view why, Time now) {
  ClientBase::on_disconnected(why, now);
  fail("lost", fmt::format("lost the server: {}", why));
}

void Watcher::update_seated(Time now) {
  if (now - heard_at_ > give_up_time) return on_disconnected("it does not answer", now);
  send_seen_if_due(now);
}

void Watcher::receive(const wire::ServerMessage& message, Time /*now*/) {
  if (message.has_goodbye() && message.goodbye().reason() == wire::Goodbye::LEFT) {
    phase_ = Phase::done;
  } else if (message.has_goodbye()) {
    fail_with(message.goodbye());
  } else if (message.has_welcome() && phase_ == Phase::connecting) {
    phase_ = Phase::seated;
  } else if (message.has_desync()) {
    messages_.push_back(protocol::printable(message.desync().report()));
  } else if (!message.footage().match().empty()) {
    take_footage(message.footage().is_first(), message.footage().match());
  }
}

void Watcher::take_footage(bool is_first, std::string_view bytes) try {
  if (is_first) games_.emplace_back();
  if (games_.empty()) return fail_as_garbage();
  if (games_.size() > max_unwatched_games) {
    return fail("slow_reader", "the room is too many games ahead");
  }
  games_.back().add(bytes);
  const auto& match = games_.back().match();
  if (match && (std::cmp_not_equal(match->player_count, player_count()) ||
                match->rom.has_value() != rom_.has_value())) {
    games_.pop_back();
    fail_as_garbage();
  }
} catch (const protocol::MatchError& error) {
  fail_as_garbage(fmt::format("cannot follow the room: {}", error.what()));
}

const protocol::Match* Watcher::game() const {
  if (games_.empty()) return nullptr;
  const auto& match = games_.front().match();
  return match ? &*match : nullptr;
}

}  // namespace framelock::client
