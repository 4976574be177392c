#include "tests/net/fake/tcp.h"

#include <algorithm>
#include <utility>

namespace framelock::testing {
namespace {

constexpr std::size_t max_segment_bytes = 1400;
constexpr Time least_timeout = std::chrono::milliseconds(200);
constexpr Time first_timeout = std::chrono::seconds(1);
constexpr Time greatest_timeout = std::chrono::minutes(2);

}  // namespace

void TcpFlow::write(std::string_view bytes) {
  if (is_closed_) return;
  unsent_ += bytes;
  send_allowed();
}

void TcpFlow::close() {
  is_closed_ = true;
  send_allowed();
}

void TcpFlow::send_allowed() {
  const auto has_space = [&] {
    return !path_.conditions.tcp_backs_off || in_flight_ + 1 <= window_;
  };
  for (std::uint32_t number = first_; lost_ > 0 && has_space(); ++number) {
    if (at(number).state == State::lost) transmit(number);
  }
  while (has_space() && add_segment()) transmit(end() - 1);
  if (window_ < threshold_ ? 2 * in_flight_ > window_ : !has_space()) limited_until_ = end();
  arm_timer();
}

bool TcpFlow::add_segment() {
  if (unsent_bytes() == 0 && (!is_closed_ || std::exchange(has_sent_end_, true))) return false;
  if (segments_.empty()) timeout_from_ = path_.clock.now;
  probe_from_ = path_.clock.now;
  taken_ += segments_.emplace_back(Segment{unsent_.substr(taken_, max_segment_bytes)}).bytes.size();
  ++lost_;
  if (taken_ > unsent_bytes()) unsent_.erase(0, std::exchange(taken_, 0));
  return true;
}

void TcpFlow::transmit(std::uint32_t number) {
  const Time now = path_.clock.now;
  Segment& segment = at(number);
  set_state(segment, State::in_flight);
  segment.serial = ++serial_;
  segment.sent_at = now;
  if (number == first_) timeout_from_ = now;
  const auto flight = is_cut_ ? std::nullopt : path_.carry(direction_, segment.bytes.size());
  if (!flight) return;
  packets_.push_back({number, serial_, now});
  last_arrival_ = std::max(last_arrival_, now + *flight);
  path_.clock.after(last_arrival_ - now, [this] { arrive(); });
}

void TcpFlow::set_state(Segment& segment, State state) {
  const State before = std::exchange(segment.state, state);
  in_flight_ += int{state == State::in_flight} - int{before == State::in_flight};
  lost_ += int{state == State::lost} - int{before == State::lost};
}

void TcpFlow::arrive() {
  if (is_cut_) return;
  const std::uint32_t number = packets_[arrivals_++ - known_arrivals_].segment;
  if (number >= delivered_) at(number).has_arrived = true;
  const Direction back = direction_ == Direction::up ? Direction::down : Direction::up;
  if (const auto flight = path_.carry(back, 0)) {
    last_ack_arrival_ = std::max(last_ack_arrival_, path_.clock.now + *flight);
    path_.clock.after(last_ack_arrival_ - path_.clock.now,
                      [this, arrivals = arrivals_] { take_ack(arrivals); });
  }
  while (delivered_ < end() && at(delivered_).has_arrived) on_bytes_(at(delivered_++).bytes);
}

void TcpFlow::take_ack(std::uint32_t arrivals) {
  const Time now = path_.clock.now;
  time_trip(now - packets_[arrivals - known_arrivals_ - 1].sent_at);
  for (; known_arrivals_ < arrivals; ++known_arrivals_, packets_.pop_front()) {
    const Packet& packet = packets_.front();
    latest_serial_ = packet.serial;
    if (packet.segment < first_ || at(packet.segment).state == State::acknowledged) continue;
    set_state(at(packet.segment), State::acknowledged);
    grow_window();
  }
  for (; !segments_.empty() && at(first_).state == State::acknowledged; ++first_) {
    segments_.pop_front();
    timeouts_ = 0;
    has_probed_ = false;
    timeout_from_ = probe_from_ = now;
  }
  detect_losses();
  send_allowed();
}

void TcpFlow::time_trip(Time trip) {
  deviation_ = trip_ ? (3 * deviation_ + abs(*trip_ - trip)) / 4 : trip / 2;
  trip_ = (7 * trip_.value_or(trip) + trip) / 8;
  least_trip_ = std::min(least_trip_, latest_trip_ = trip);
}

void TcpFlow::grow_window() {
  constexpr double segments_a_trip = 0.53;
  if (first_ >= limited_until_) return;
  if (window_ < threshold_) {
    ++window_;
  } else if (first_ >= recovery_until_) {
    window_ += segments_a_trip / window_;
  }
}

void TcpFlow::detect_losses() {
  const auto overtakers = std::ssize(segments_) - in_flight_ - lost_;
  const Time allowance = overtakers >= 3 || first_ < recovery_until_ ? Time{} : least_trip_ / 4;
  reorder_at_ = Time::max();
  for (std::uint32_t number = first_; overtakers > 0 && number < end(); ++number) {
    Segment& segment = at(number);
    if (segment.state != State::in_flight || segment.serial > latest_serial_) continue;
    const Time deadline = segment.sent_at + latest_trip_ + allowance;
    if (deadline > path_.clock.now) {
      reorder_at_ = std::min(reorder_at_, deadline);
    } else if (first_ < recovery_until_) {
      set_state(segment, State::lost);
    } else {
      enter_recovery();
      transmit(number);  // the first is resent whatever the window
    }
  }
}

void TcpFlow::enter_recovery() {
  window_ = threshold_ = std::max(0.7 * window_, 2.0);
  recovery_until_ = end();
}

Time TcpFlow::timeout() const {
  if (!path_.conditions.tcp_backs_off) return path_.conditions.round_trip + least_timeout;
  const Time once = trip_ ? *trip_ + std::max(4 * deviation_, least_timeout) : first_timeout;
  return std::min(once * (1 << std::min(timeouts_, 10)), greatest_timeout);
}

std::optional<Time> TcpFlow::probe_time() const {
  if (!trip_ || has_probed_ || first_ < recovery_until_ || in_flight_ != std::ssize(segments_)) {
    return std::nullopt;
  }
  return probe_from_ + 2 * *trip_ +
         (in_flight_ == 1 ? least_timeout : std::chrono::milliseconds(2));
}

// A timer that has become too early is left to fire, and then set again.
void TcpFlow::arm_timer() {
  if (segments_.empty() || is_cut_) return;
  const Time due = std::max(path_.clock.now, std::min({timeout_from_ + timeout(), reorder_at_,
                                                       probe_time().value_or(Time::max())}));
  if (due >= timer_at_) return;
  timer_at_ = due;
  path_.clock.after(due - path_.clock.now, [this] {
    if (path_.clock.now == timer_at_) on_timer();
  });
}

void TcpFlow::on_timer() {
  const Time now = path_.clock.now;
  timer_at_ = Time::max();
  if (segments_.empty()) return;
  if (now >= reorder_at_) {
    detect_losses();
  } else if (now >= probe_time().value_or(Time::max())) {
    has_probed_ = true;
    add_segment();
    transmit(end() - 1);
    timeout_from_ = now;
  } else if (now >= timeout_from_ + timeout()) {
    if (timeouts_++ == 0) enter_recovery();
    window_ = 1;
    for (Segment& segment : segments_) {
      if (segment.state == State::in_flight) set_state(segment, State::lost);
    }
  }
  send_allowed();
}

}  // namespace framelock::testing
