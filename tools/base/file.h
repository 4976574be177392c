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

// Everything here throws InputError when a system call fails.

std::ifstream open_file(const std::filesystem::path& path);

std::string read_file(const std::filesystem::path& path, std::size_t max_bytes);

// Returns every file that `open_file` or `read_file` has opened, so that no output replaces one.
std::vector<std::filesystem::path> files_read();

// Returns the path in a form that is safe to print.
std::string printable_path(const std::filesystem::path& path);

// Returns whether the name ends in `ending`, such as ".replay", in any letter case.
bool has_ending(const std::filesystem::path& path, std::string_view ending);

// Resolves `reference`, which is relative to the file `from` and may use backslashes.
std::filesystem::path resolve_path(const std::filesystem::path& from, std::string_view reference);

// Returns the file that a write to `path` would reach, through links and folders not yet made.
std::filesystem::path real_path(const std::filesystem::path& path);

// Returns whether `path` is `folder` or lies under it. It compares only their names.
bool is_within(const std::filesystem::path& path, const std::filesystem::path& folder);

// Removes the temporary files that killed processes left there. AtomicFile calls this too.
void clear_stale_temporaries(const std::filesystem::path& folder);

// The file appears whole on `commit`, or not at all. Missing folders are made.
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
  // Returns the file from which the bytes can be read between `close` and `commit`.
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
