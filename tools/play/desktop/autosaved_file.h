#pragma once

#include <filesystem>
#include <functional>
#include <future>
#include <optional>

#include "tools/base/error.h"
#include "tools/play/desktop/file_watch.h"

namespace framelock::play {

// A file that is written again and again during play. Each write replaces it whole. What it held
// before the first write, and each final version, is kept as a numbered backup.
class AutosavedFile {
 public:
  using Writer = std::function<void(const std::filesystem::path&)>;

  explicit AutosavedFile(std::filesystem::path path) : path_(std::move(path)) {}
  AutosavedFile(const AutosavedFile&) = delete;

  const std::filesystem::path& path() const { return path_; }

  // This writes on another thread, since a disk can stall for longer than a frame. It does nothing
  // while a write is under way, or if the last draft had the same digest.
  void write_draft(std::size_t digest, Writer writer);
  // Returns whether it was written.
  bool write_final(const Writer& writer);
  // A failure is first only a warning. This throws it if the last final write failed.
  void check() const;

 private:
  void write(const Writer& writer);

  std::filesystem::path path_;
  std::optional<std::size_t> draft_digest_;
  // These belong to whichever thread is writing.
  bool needs_backup_ = true;
  FileWatch since_written_;
  std::optional<InputError> failure_;
  std::future<void> writing_;
};

}  // namespace framelock::play
