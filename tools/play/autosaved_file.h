#pragma once

#include <chrono>
#include <filesystem>
#include <functional>
#include <future>

#include "tools/play/file_watch.h"

namespace framelock::play {

// A file that is written again and again during play, so that a kill costs under a second. Each
// write replaces it whole. What it held before the first is kept as a numbered backup.
class AutosavedFile {
 public:
  using Writer = std::function<void(const std::filesystem::path&)>;

  explicit AutosavedFile(std::filesystem::path path) : path_(std::move(path)) {}
  AutosavedFile(const AutosavedFile&) = delete;

  const std::filesystem::path& path() const { return path_; }

  // True a few times a second, and never while a write is under way.
  bool is_due();

  // It writes on another thread, as a disk can stall for longer than a frame. The first failure is
  // a warning.
  void write_in_background(Writer writer);

  // The last write of these contents, which the next write keeps as a backup. Throws InputError.
  void write_final(const Writer& writer);

 private:
  using Clock = std::chrono::steady_clock;

  void write(const Writer& writer);

  std::filesystem::path path_;
  Clock::time_point due_at_;
  bool needs_backup_ = true;  // this and the next two belong to whichever thread is writing
  bool has_warned_ = false;
  FileWatch since_written_;
  std::future<void> writing_;
};

}  // namespace framelock::play
