#pragma once

#include <cstdint>
#include <memory>
#include <string_view>

#include "net/protocol/match.h"
#include "net/server/input_history.h"
#include "net/server/services.h"

namespace framelock::server {

// Writes one game's match to the disk and to its input history.
class MatchRecorder {
 public:
  MatchRecorder(const Services& services, std::uint32_t room, std::string_view name,
                protocol::MatchWriter match, Time now);

  protocol::MatchWriter& match() { return match_; }
  std::shared_ptr<const InputHistory> history() const { return history_; }

  void save();
  void save_if_due(Time now);
  void end(Time now);

 private:
  Metrics& metrics_;
  protocol::MatchWriter match_;
  ServerIo::Append append_;
  std::shared_ptr<InputHistory> history_;
  Time saved_at_;
  std::uint32_t saved_frames_ = 0;
};

}  // namespace framelock::server
