#include "tools/formats/file.h"

#include <fmt/core.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <cerrno>
#include <system_error>
#include <utility>

#include "tools/formats/error.h"
#include "tools/formats/text.h"

namespace framelock::formats {
namespace fs = std::filesystem;
namespace {

std::string last_system_error() { return std::generic_category().message(errno); }

std::string unique_temporary_name() {
  static std::atomic<unsigned> count = 0;
  return fmt::format(".framelock-{}-{}.tmp", getpid(), count++);
}

}  // namespace

std::ifstream open_file(const fs::path& path) {
  std::ifstream file(path, std::ios::binary);
  if (!file) throw InputError(path, "cannot be read: " + last_system_error());
  if (std::error_code ignored; fs::is_directory(path, ignored)) {
    throw InputError(path, "is a folder, not a file");
  }
  return file;
}

std::string read_file(const fs::path& path, std::size_t max_bytes) {
  std::ifstream file = open_file(path);
  const auto check_size = [&](std::uintmax_t size) {
    if (size > max_bytes)
      throw InputError(path, fmt::format("is larger than the limit of {} bytes", max_bytes));
  };
  std::string bytes;
  std::error_code unknown;  // as a pipe's size is
  if (const std::uintmax_t size = fs::file_size(path, unknown); !unknown) {
    check_size(size);
    bytes.reserve(size);
  }
  std::array<char, 1 << 14> block;
  while (file.read(block.data(), block.size()) || file.gcount() > 0) {
    bytes.append(block.data(), static_cast<std::size_t>(file.gcount()));
    check_size(bytes.size());
  }
  if (file.bad()) throw InputError(path, "cannot be read: " + last_system_error());
  return bytes;
}

std::string display(const fs::path& path) { return printable(path.string()); }

bool has_ending(const fs::path& path, std::string_view ending) {
  return lowered(path.filename().string()).ends_with(ending);
}

fs::path resolve(const fs::path& from, std::string_view reference) {
  std::string portable(reference);
  std::replace(portable.begin(), portable.end(), '\\', '/');
  return from.parent_path() / portable;
}

AtomicFile::AtomicFile(fs::path path) : path_(std::move(path)), target_(path_) {
  std::error_code ignored;  // opening the file reports whatever went wrong here
  const fs::file_status existing = fs::status(path_, ignored);
  const bool replacing = fs::is_regular_file(existing);
  if (replacing) target_ = fs::canonical(path_, ignored);
  if (replacing || !fs::exists(existing)) {
    fs::create_directories(target_.parent_path(), ignored);
    temporary_ = target_.parent_path() / unique_temporary_name();
    leftover_.emplace([path = temporary_] { std::remove(path.c_str()); });
  }
  file_ = std::fopen((temporary_.empty() ? path_ : temporary_).c_str(), "wbe");
  if (file_ == nullptr) fail();
  if (replacing) fs::permissions(temporary_, existing.permissions(), ignored);
}

AtomicFile::~AtomicFile() {
  if (file_ != nullptr) std::fclose(file_);
  if (!temporary_.empty()) std::remove(temporary_.c_str());
}

void AtomicFile::write(std::string_view bytes) {
  if (!bytes.empty() && std::fwrite(bytes.data(), bytes.size(), 1, file_) != 1) fail();
}

void AtomicFile::close() {
  if (file_ != nullptr && std::fclose(std::exchange(file_, nullptr)) != 0) fail();
}

void AtomicFile::commit() {
  close();
  if (!temporary_.empty() && std::rename(temporary_.c_str(), target_.c_str()) != 0) fail();
  temporary_.clear();
}

void AtomicFile::fail() const {
  throw InputError(path_, "cannot be written: " + last_system_error());
}

void write_file(const fs::path& path, std::string_view bytes) {
  AtomicFile file(path);
  file.write(bytes);
  file.commit();
}

void write_file(const fs::path& path, std::span<const std::uint8_t> bytes) {
  write_file(path, std::string_view(reinterpret_cast<const char*>(bytes.data()), bytes.size()));
}

}  // namespace framelock::formats
