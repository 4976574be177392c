#pragma once

#include <cstdint>
#include <map>
#include <string>

namespace framelock::server {

struct Metrics {
  std::uint64_t connections = 0;
  std::uint64_t rooms = 0;
  std::uint64_t watchers = 0;
  std::uint64_t lookups = 0;
  std::uint64_t lanes = 0;
  std::uint64_t shared_rom_bytes = 0;
  std::uint64_t rom_bytes_sent = 0;
  std::uint64_t history_bytes = 0;
  std::uint64_t matches = 0;
  std::uint64_t frames = 0;
  std::uint64_t datagrams_received = 0;
  std::uint64_t datagrams_ignored = 0;
  std::uint64_t datagrams_sent = 0;
  std::uint64_t resumes = 0;
  std::uint64_t drops = 0;
  std::uint64_t desyncs = 0;
  std::uint64_t recording_failures = 0;
  std::uint64_t log_lines_dropped = 0;
  std::map<std::string, std::uint64_t> goodbyes;  // by reason
};

// Returns the metrics in Prometheus's text format.
std::string to_text(const Metrics& metrics);

}  // namespace framelock::server
