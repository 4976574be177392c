#pragma once

// The part of a game that was played before this client came to it, as a Briefing tells it.

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "net/link/adapter.h"
#include "net/protocol/match.h"
#include "net/protocol/protocol.h"

namespace framelock::client {

// Gives the table the match's pads of the other seats, a little ahead of its own seat's, since it
// holds only the latest. Returns whether it now has them all.
bool deal_pads(const protocol::Match& match, link::Table& table);

class CatchUp {
 public:
  // These throw MatchError at what cannot be true.
  CatchUp(const wire::Briefing& briefing, const link::Terms& terms);
  void add(std::string_view footage);

  bool is_whole() const { return missing_bytes_ == 0; }

  // The rest are for when it is whole.
  const protocol::Match& match() const { return *reader_.match(); }
  std::uint32_t own_pad_count() const;
  std::optional<sim::Pad> own_pad(std::uint32_t frame) const;
  std::uint32_t checked() const { return checked_; }

 private:
  link::Terms terms_;
  std::uint64_t missing_bytes_;
  std::uint32_t checked_;
  std::vector<sim::Pad> later_pads_;  // the seat's own, after the match's last frame
  protocol::MatchReader reader_;
};

}  // namespace framelock::client
