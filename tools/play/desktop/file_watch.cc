#include "tools/play/desktop/file_watch.h"

#include <fmt/core.h>
#include <sys/stat.h>

namespace framelock::play {

std::vector<std::string> FileWatch::stamps() const {
  std::vector<std::string> all;
  for (const std::filesystem::path& file : files_) {
    struct stat status {};
    ::stat(file.c_str(), &status);
    all.push_back(fmt::format("{} {} {}.{}", status.st_ino, status.st_size, status.st_ctim.tv_sec,
                              status.st_ctim.tv_nsec));
  }
  return all;
}

}  // namespace framelock::play
