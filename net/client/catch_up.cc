#include "net/client/catch_up.h"

#include <algorithm>
#include <utility>

#include "net/protocol/wire.pb.h"

namespace framelock::client {
namespace {

void require(bool holds) {
  if (!holds) throw protocol::MatchError("the briefing makes no sense");
}

}  // namespace

bool copy_pads(const protocol::Match& match, link::Table& table) {
  constexpr std::size_t frames_ahead = 16;
  const std::size_t last =
      std::min(match.frames.size(), table.seats[table.terms.seat].pads.count() + frames_ahead);
  for (std::size_t seat = 0; seat < table.terms.player_count; ++seat) {
    link::PadLog& log = table.seats[seat].pads;
    while (seat != table.terms.seat && log.count() < last) {
      log.push(match.frames[log.count()].pads[seat]);
    }
  }
  return last == match.frames.size();
}

CatchUp::CatchUp(const wire::Briefing& briefing, const link::Terms& terms)
    : terms_(terms), missing_bytes_(briefing.match_bytes()), checked_(briefing.checked()) {
  require(missing_bytes_ > 0 && missing_bytes_ <= protocol::max_match_bytes);
  for (const std::uint32_t bits : briefing.pads()) {
    require(bits <= sim::Pad::all_buttons);
    later_pads_.push_back({static_cast<std::uint16_t>(bits)});
  }
}

void CatchUp::add(std::string_view footage) {
  require(footage.size() <= missing_bytes_);
  reader_.add(footage);
  if (footage.size() == missing_bytes_) {
    require(reader_.match() && std::cmp_equal(match().player_count, terms_.player_count) &&
            checked_ <= own_pad_count());
  }
  missing_bytes_ -= footage.size();
}

std::uint32_t CatchUp::own_pad_count() const {
  return static_cast<std::uint32_t>(match().frames.size() + later_pads_.size());
}

std::optional<sim::Pad> CatchUp::own_pad(std::uint32_t frame) const {
  const auto& frames = match().frames;
  if (frame > own_pad_count()) return std::nullopt;
  return frame <= frames.size() ? frames[frame - 1].pads[terms_.seat]
                                : later_pads_[frame - frames.size() - 1];
}

}  // namespace framelock::client
