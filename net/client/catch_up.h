#pragma once

// CatchUp holds the frames that were played before this client joined. A Briefing brings them.

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "net/link/adapter.h"
#include "net/protocol/match.h"
#include "net/protocol/protocol.h"

namespace framelock::client {

// Copies the other seats' pads from the match to the table. It stays only a little ahead of the
// local seat, because the table keeps only recent pads. Returns whether all have been copied.
bool copy_pads(const protocol::Match& match, link::Table& table);

class CatchUp {
 public:
  // These two throw MatchError if the briefing is not valid.
  CatchUp(const wire::Briefing& briefing, const link::Terms& terms);
  void add(std::string_view footage);

  bool is_whole() const { return missing_bytes_ == 0; }

  // Call the rest only once `is_whole` is true.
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
