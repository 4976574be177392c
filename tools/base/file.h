#pragma once

#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <filesystem>
#include <fstream>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "tools/base/cleanup.h"

namespace framelock {

// Everything here throws InputError when the system refuses.

std::ifstream open_file(const std::filesystem::path& path);

std::string read_file(const std::filesystem::path& path, std::size_t max_bytes);

// All that those two have opened in this process, so that no output replaces one.
std::vector<std::filesystem::path> files_read();

// The path as it is safe to print.
std::string printable_path(const std::filesystem::path& path);

// Whether the name ends in `ending`, such as ".replay", in any letter case.
bool has_ending(const std::filesystem::path& path, std::string_view ending);

// The file that `from` names as `reference`, which is relative to it and may use backslashes.
std::filesystem::path resolve_path(const std::filesystem::path& from, std::string_view reference);

// The file that writing to `path` would reach, through any links and folders yet to be made.
std::filesystem::path real_path(const std::filesystem::path& path);

// Removes what the AtomicFiles of killed processes left there. Writing there does so too.
void clear_stale_temporaries(const std::filesystem::path& folder);

// A file that appears whole on `commit`, or not at all. Missing folders are made.
class AtomicFile {
 public:
  explicit AtomicFile(std::filesystem::path path);
  ~AtomicFile();
  AtomicFile(const AtomicFile&) = delete;
  AtomicFile& operator=(const AtomicFile&) = delete;

  void write(std::string_view bytes);
  // Ends the writing ahead of `commit`, so that many files can wait without a descriptor each.
  void close();
  void commit();
  // Where the bytes can be read between `close` and `commit`.
  const std::filesystem::path& temporary() const { return temporary_; }

 private:
  [[noreturn]] void fail() const;

  std::filesystem::path path_;
  std::filesystem::path target_;     // `path_` with links followed
  std::filesystem::path temporary_;  // empty for a device or a pipe, which cannot be replaced
  std::optional<Cleanup> cleanup_;
  std::FILE* file_ = nullptr;
};

void write_file(const std::filesystem::path& path, std::string_view bytes);
void write_file(const std::filesystem::path& path, std::span<const std::uint8_t> bytes);

}  // namespace framelock
