#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace framelock::play {

// Notices when files change, whether an editor writes them in place or swaps others in. Make it
// before reading them, so that a file which is still being written is read again.
class FileWatch {
 public:
  explicit FileWatch(std::vector<std::filesystem::path> files = {})
      : files_(std::move(files)), stamps_(stamps()) {}

  bool has_changed() const { return stamps() != stamps_; }

 private:
  std::vector<std::string> stamps() const;

  std::vector<std::filesystem::path> files_;
  std::vector<std::string> stamps_;
};

}  // namespace framelock::play
