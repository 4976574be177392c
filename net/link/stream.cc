#include "net/link/stream.h"

#include <algorithm>

namespace framelock::link {
namespace {

// Keeps every stamp in flight within half of a stamp's range.
constexpr std::uint32_t window = 32;  // frames

// An answer takes about three frames to come back.
constexpr int resend_after = 4;  // packets

}  // namespace

void PadSender::fill(Inputs& packet, const PadLog& log, std::uint32_t heard) {
  if (heard > heard_ || sent_ <= heard) {
    unanswered_ = 0;
  } else if (++unanswered_ == resend_after) {
    unanswered_ = 0;
    sent_ = heard;
  }
  heard_ = heard;

  constexpr std::uint32_t most = Inputs::max_pads;
  sent_ = std::min({std::max(sent_, heard) + most, log.count(), heard + window});
  // Spare room repeats the pads before, so that a lost packet seldom needs the rewind above.
  const std::uint32_t count = std::min(sent_ - heard, most);
  const std::uint32_t after = sent_ - count;
  packet.after = stamp_of(after);
  packet.count = static_cast<std::uint8_t>(count);
  for (std::uint32_t i = 0; i < count; ++i) packet.pads[i] = log.at(after + 1 + i);
}

void receive_pads(const Inputs& packet, PadLog& log) {
  const int gap = distance(packet.after, log.count());
  if (gap > 0) return;
  for (auto i = static_cast<std::size_t>(-gap); i < packet.count; ++i) log.push(packet.pads[i]);
}

void acknowledge(std::uint32_t& heard, Stamp stamp, const PadLog& log) {
  const int more = distance(stamp, heard);
  if (more > 0) heard = std::min(heard + static_cast<std::uint32_t>(more), log.count());
}

}  // namespace framelock::link
