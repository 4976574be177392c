#pragma once

#include <chrono>
#include <cstddef>
#include <filesystem>
#include <memory>
#include <string_view>

#include "net/server/server_io.h"

namespace framelock::server {

// Writes the recordings from its own thread, so that no game waits for the disk. All calls must
// come from one thread.
class MatchFolder {
 public:
  // Creates the folder if need be. Throws std::runtime_error unless files can be made in it.
  MatchFolder(std::filesystem::path folder, std::size_t max_waiting_bytes);
  ~MatchFolder();
  MatchFolder(const MatchFolder&) = delete;

  // Returns a path whose file name is the time in UTC and then `name`.
  std::filesystem::path path_for(std::string_view name) const;

  // Makes a new file. An append that fails, or finds the queue full, is left out whole.
  ServerIo::Append create(std::filesystem::path path, ServerIo::OnFailure on_failure);

  ServerIo::Condition when_written() const;

  // Calls `on_failure` for the files that have failed since the last call.
  void report_failures();

  // Waits up to `timeout` for the queue to empty, and returns whether it did.
  bool finish(std::chrono::milliseconds timeout);

 private:
  class Writer;

  std::filesystem::path folder_;
  std::shared_ptr<Writer> writer_;  // its thread, which may never wake, holds it too
};

}  // namespace framelock::server
