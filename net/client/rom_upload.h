#pragma once

// RomUpload paces a shared ROM. The seat's pads wait behind whatever is queued on the way to the
// server, so it keeps enough unacknowledged to fill the path, and little more.

#include <cstddef>
#include <cstdint>
#include <deque>
#include <span>

#include "net/client/transport.h"

namespace framelock::client {

class RomUpload {
 public:
  explicit RomUpload(std::span<const std::uint8_t> rom) : rom_(rom) {}

  // Call one of these for each new connection.
  void start_from(std::size_t received);
  void stop() { start_from(rom_.size()); }

  bool has_chunk() const { return sent_ < rom_.size() && sent_ - received_ < window_; }
  std::span<const std::uint8_t> take_chunk(Time now);
  void take_receipt(std::size_t received, Time now);

  bool is_under_way() const { return received_ < rom_.size(); }
  double progress() const;

 private:
  struct Chunk {
    std::size_t end = 0;
    std::size_t unacknowledged = 0;  // bytes, once it was sent
    Time sent_at{};
  };

  std::span<const std::uint8_t> rom_;
  std::size_t sent_ = 0;
  std::size_t received_ = 0;
  std::size_t window_ = 0;  // the bytes that may be unacknowledged
  Time least_trip_{};
  std::deque<Chunk> in_flight_;
};

}  // namespace framelock::client
