#include "net/client/rom_upload.h"

#include <algorithm>

namespace framelock::client {
namespace {

constexpr std::size_t least_window = 2 * protocol::upload_chunk_bytes;
constexpr std::size_t first_window = 3 * protocol::upload_chunk_bytes;  // TCP's is little more
constexpr std::size_t greatest_window = 4 << 20;

// The upload may add this much to a round trip, or half of the round trip if that is more.
constexpr Time allowed_queue = std::chrono::milliseconds(50);

}  // namespace

void RomUpload::start_from(std::size_t received) {
  sent_ = received_ = std::min(received, rom_.size());
  window_ = first_window;
  least_trip_ = std::chrono::minutes(1);
  in_flight_.clear();
}

std::span<const std::uint8_t> RomUpload::take_chunk(Time now) {
  const auto chunk =
      rom_.subspan(sent_, std::min(protocol::upload_chunk_bytes, rom_.size() - sent_));
  sent_ += chunk.size();
  in_flight_.push_back({sent_, sent_ - received_, now});
  return chunk;
}

// During a chunk's trip, the path delivered all that was unacknowledged when it was sent. The
// window is what the path would deliver at that rate in the trip that is aimed at.
void RomUpload::take_receipt(std::size_t received, Time now) {
  for (; !in_flight_.empty() && in_flight_.front().end <= received; in_flight_.pop_front()) {
    const Chunk& chunk = in_flight_.front();
    const Time trip = std::max(now - chunk.sent_at, Time(1));
    least_trip_ = std::min(least_trip_, trip);
    const Time aim = std::min(least_trip_ + std::max(allowed_queue, least_trip_ / 2), 2 * trip);
    const auto window = static_cast<std::size_t>(aim * chunk.unacknowledged / trip);
    window_ = std::clamp(window, least_window, greatest_window);
    received_ = chunk.end;
  }
}

double RomUpload::progress() const {
  return is_under_way() ? static_cast<double>(received_) / static_cast<double>(rom_.size()) : 1;
}

}  // namespace framelock::client
