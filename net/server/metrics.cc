#include "net/server/metrics.h"

#include <fmt/core.h>

#include <string_view>

namespace framelock::server {
namespace {

std::string heading(std::string_view name, std::string_view help) {
  return fmt::format("# HELP framelock_{0} {1}\n# TYPE framelock_{0} {2}\n", name, help,
                     name.ends_with("_total") ? "counter" : "gauge");
}

}  // namespace

std::string to_text(const Metrics& metrics) {
  std::string text;
  const auto add = [&](std::string_view name, std::uint64_t value, std::string_view help) {
    text += heading(name, help) + fmt::format("framelock_{} {}\n", name, value);
  };
  add("connections", metrics.connections, "Open TCP connections.");
  add("rooms", metrics.rooms, "Rooms that are filling or playing.");
  add("watchers", metrics.watchers, "Connections that follow a room.");
  add("tape_bytes", metrics.history_bytes, "Memory that holds the past of games.");
  add("matches_total", metrics.matches, "Games started.");
  add("frames_total", metrics.frames, "Frames confirmed.");
  add("datagrams_received_total", metrics.datagrams_received, "Datagrams received.");
  add("datagrams_ignored_total", metrics.datagrams_ignored, "Datagrams that spoke for no seat.");
  add("datagrams_sent_total", metrics.datagrams_sent, "Datagrams sent.");
  add("resumes_total", metrics.resumes, "Seats taken up again on a new connection.");
  add("drops_total", metrics.drops, "Players removed from a game that they had not left.");
  add("desyncs_total", metrics.desyncs, "Times that a client's hash was found wrong.");
  add("recording_failures_total", metrics.recording_failures, "Matches not written in full.");
  add("log_lines_dropped_total", metrics.log_lines_dropped, "Lines that nobody read in time.");

  text += heading("goodbyes_total", "Connections that the server closed, by reason.");
  for (const auto& [reason, count] : metrics.goodbyes) {
    text += fmt::format("framelock_goodbyes_total{{reason=\"{}\"}} {}\n", reason, count);
  }
  return text;
}

}  // namespace framelock::server
