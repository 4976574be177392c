#pragma once

// One direction of a TCP connection, with Nagle's algorithm off. It recovers as Linux does:
//
//   - Bytes are delivered in order, so a lost segment holds up all that follow it.
//   - RACK resends a segment a quarter of a round trip after a later one is acknowledged. It does
//     so at once when three are, which is fast retransmit.
//   - A tail loss probe goes after two round trips of silence, and 200 ms more for a lone segment.
//   - The timeout is a round trip plus four deviations or 200 ms, and doubles. It starts at 1 s.
//   - The congestion window starts at 10 segments, falls to 0.7 on a loss and to 1 on a timeout,
//     and grows only while it is used, as in CUBIC's Reno-friendly region.
//
// Every segment is acknowledged at once, with perfect SACK. One flow's packets are never reordered.
// There is no pacing and no receive window.

#include <cstddef>
#include <cstdint>
#include <deque>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "tests/net/fake/path.h"

namespace framelock::testing {

// It must outlive the clock's events.
class TcpFlow {
 public:
  using OnBytes = std::function<void(std::string_view)>;

  // `on_bytes` gets no bytes at the end of the flow.
  TcpFlow(Path& path, Direction direction, OnBytes on_bytes)
      : path_(path), direction_(direction), on_bytes_(std::move(on_bytes)) {}
  TcpFlow(const TcpFlow&) = delete;

  void write(std::string_view bytes);
  void close();

  // Nothing more arrives, and neither end is told.
  void cut() { is_cut_ = true; }

  std::size_t unsent_bytes() const { return unsent_.size() - taken_; }

 private:
  enum class State : std::uint8_t { in_flight, lost, acknowledged };

  struct Segment {
    std::string bytes;
    State state = State::lost;
    std::uint32_t serial = 0;  // of its latest packet
    Time sent_at{};
    bool has_arrived = false;  // only the receiver knows this
  };

  struct Packet {
    std::uint32_t segment = 0;
    std::uint32_t serial = 0;
    Time sent_at{};
  };

  Segment& at(std::uint32_t number) { return segments_[number - first_]; }
  std::uint32_t end() const { return first_ + static_cast<std::uint32_t>(segments_.size()); }

  void send_allowed();
  bool add_segment();
  void transmit(std::uint32_t number);
  void set_state(Segment& segment, State state);
  void arrive();
  void take_ack(std::uint32_t arrivals);
  void time_trip(Time trip);
  void grow_window();
  void detect_losses();
  void enter_recovery();
  Time timeout() const;
  std::optional<Time> probe_time() const;
  void arm_timer();
  void on_timer();

  Path& path_;
  Direction direction_;
  OnBytes on_bytes_;
  bool is_cut_ = false;

  std::string unsent_;
  std::size_t taken_ = 0;  // from the start of `unsent_`
  bool is_closed_ = false;
  bool has_sent_end_ = false;
  std::deque<Segment> segments_;  // from the first that is unacknowledged
  std::uint32_t first_ = 0;
  std::uint32_t delivered_ = 0;
  int in_flight_ = 0;
  int lost_ = 0;

  // These are the packets that the path does not lose, until the sender hears of them.
  std::deque<Packet> packets_;
  std::uint32_t serial_ = 0;
  std::uint32_t arrivals_ = 0;
  std::uint32_t known_arrivals_ = 0;
  Time last_arrival_{};
  Time last_ack_arrival_{};

  std::optional<Time> trip_;  // smoothed
  Time deviation_{};
  Time least_trip_ = Time::max();
  Time latest_trip_{};
  std::uint32_t latest_serial_ = 0;  // of the last packet that is known to have arrived

  double window_ = 10;  // segments
  double threshold_ = 1e9;
  std::uint32_t limited_until_ = 0;   // the window was in use when this segment was next
  std::uint32_t recovery_until_ = 0;  // recovery ends when all before this segment are acknowledged
  int timeouts_ = 0;
  bool has_probed_ = false;
  Time timeout_from_{};
  Time probe_from_{};
  Time reorder_at_ = Time::max();
  Time timer_at_ = Time::max();
};

}  // namespace framelock::testing
