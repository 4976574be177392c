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
  add("lookups", metrics.lookups, "Connections that ask about a room, or download its ROM.");
  add("lanes", metrics.lanes, "Connections that stand in for a browser's datagrams.");
  add("shared_rom_bytes", metrics.shared_rom_bytes, "Memory that is set aside for shared ROMs.");
  add("rom_bytes_sent_total", metrics.rom_bytes_sent, "Bytes of shared ROMs that were downloaded.");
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
