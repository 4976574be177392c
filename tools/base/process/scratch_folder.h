#pragma once

#include <filesystem>

#include "tools/base/cleanup.h"

namespace framelock::process {

// Owns a private folder, and removes it with its contents on destruction. If the program is killed,
// the next program that makes such a folder removes it.
class ScratchFolder {
 public:
  ScratchFolder();
  ~ScratchFolder();
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;

  const std::filesystem::path& path() const { return path_; }

 private:
  void remove() const;

  std::filesystem::path path_;
  int lock_;  // a descriptor, whose lock tells other programs that the folder is in use
  Cleanup cleanup_;
};

}  // namespace framelock::process
