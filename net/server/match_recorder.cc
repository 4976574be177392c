#include "net/server/match_recorder.h"

#include <fmt/core.h>

#include <utility>

namespace framelock::server {
namespace {

constexpr std::chrono::milliseconds save_interval{500};

}  // namespace

MatchRecorder::MatchRecorder(const Services& services, std::uint32_t room, std::string_view name,
                             protocol::MatchWriter match, Time now)
    : metrics_(services.metrics),
      match_(std::move(match)),
      // Rooms that start together must not all save on one tick, while relays wait.
      saved_at_(now - room * tick_interval % save_interval) {
  // The room may have closed by the time that a failure is known.
  append_ = services.io.open_match(name, [services, room](auto after_frame, auto why) {
    ++services.metrics.recording_failures;
    services.io.log(Severity::error,
                    fmt::format("room {}: cannot record after frame {}: {}; the game goes on", room,
                                after_frame, why.message()));
  });
  std::string header = match_.take();
  history_ = std::make_shared<InputHistory>(header, metrics_.history_bytes);
  append_(std::move(header), 0);
}

void MatchRecorder::save() {
  std::string bytes = match_.take();
  if (bytes.empty()) return;
  metrics_.frames += match_.frames() - saved_frames_;
  history_->append(bytes);
  append_(std::move(bytes), std::exchange(saved_frames_, match_.frames()));
}

void MatchRecorder::save_if_due(Time now) {
  if (now - saved_at_ < save_interval) return;
  saved_at_ = now;
  save();
}

void MatchRecorder::end(Time now) {
  match_.add_end();
  save();
  history_->ended_at = now;
}

}  // namespace framelock::server
