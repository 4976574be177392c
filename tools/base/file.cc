#include "tools/base/file.h"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <cerrno>
#include <functional>
#include <mutex>
#include <set>
#include <system_error>
#include <utility>

#include "tools/base/error.h"
#include "tools/base/text.h"

namespace framelock {
namespace fs = std::filesystem;
namespace {

std::string last_system_error() { return std::generic_category().message(errno); }

// A temporary file's name is this prefix, then the id of the process that made it and a dash.
constexpr std::string_view temporary_prefix = ".framelock-";

// This set is safe to use from any thread.
class PathSet {
 public:
  // The first time that a path is added, `if_new` runs before any other thread gets past this.
  void add(
      const fs::path& path, const std::function<void()>& if_new = [] {}) {
    const std::lock_guard lock(mutex_);
    if (paths_.insert(path.string()).second) if_new();
  }

  std::vector<fs::path> all() const {
    const std::lock_guard lock(mutex_);
    return {paths_.begin(), paths_.end()};
  }

 private:
  mutable std::mutex mutex_;
  std::set<std::string> paths_;
};

PathSet& opened_files() {
  static PathSet paths;
  return paths;
}

// This runs before the process first writes to the folder, so a file with our id is stale too.
bool is_stale_temporary(std::string_view name) {
  if (!name.starts_with(temporary_prefix) || !name.ends_with(".tmp")) return false;
  name.remove_prefix(temporary_prefix.size());
  const std::size_t dash = name.find('-');
  const auto maker = parse_integer(name.substr(0, dash));
  if (!maker || dash == std::string_view::npos) return false;
  // A killed process has no /proc/ID/exe, even before its parent has waited for it.
  std::error_code error;
  std::ignore = fs::read_symlink(fmt::format("/proc/{}/exe", *maker), error);
  return *maker == getpid() || error == std::errc::no_such_file_or_directory;
}

}  // namespace

std::ifstream open_file(const fs::path& path) {
  std::ifstream file(path, std::ios::binary);
  if (!file) throw InputError(path, "cannot be read: " + last_system_error());
  if (std::error_code ignored; fs::is_directory(path, ignored)) {
    throw InputError(path, "is a folder, not a file");
  }
  opened_files().add(path);
  return file;
}

std::vector<fs::path> files_read() { return opened_files().all(); }

std::string read_file(const fs::path& path, std::size_t max_bytes) {
  std::ifstream file = open_file(path);
  const auto check_size = [&](std::uintmax_t size) {
    if (size > max_bytes)
      throw InputError(path, fmt::format("is larger than the limit of {} bytes", max_bytes));
  };
  std::string bytes;
  std::error_code unknown;  // a pipe has no size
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

std::string printable_path(const fs::path& path) { return printable(path.string()); }

bool has_ending(const fs::path& path, std::string_view ending) {
  return lowered(path.filename().string()).ends_with(ending);
}

fs::path resolve_path(const fs::path& from, std::string_view reference) {
  std::string portable(reference);
  std::replace(portable.begin(), portable.end(), '\\', '/');
  return from.parent_path() / portable;
}

fs::path real_path(const fs::path& path) {
  constexpr int most_links = 40;
  fs::path real = fs::absolute(path);
  // weakly_canonical stops at a missing folder, and does not follow a dangling link.
  for (int step = 0; step < most_links; ++step) {
    std::error_code error;
    if (fs::is_other(real, error)) break;
    fs::path next = fs::weakly_canonical(real, error);
    if (error) break;
    if (const fs::path link = fs::read_symlink(next, error); !error) {
      next = next.parent_path() / link;
    }
    if (next == real) break;
    real = std::move(next);
  }
  return real;
}

bool is_within(const fs::path& path, const fs::path& folder) {
  // A final slash gives a path an empty last part.
  const auto rest = std::ranges::mismatch(folder, path).in1;
  return rest == folder.end() || rest->empty();
}

void clear_stale_temporaries(const fs::path& folder) {
  static PathSet cleared;
  std::error_code ignored;
  cleared.add(fs::canonical(folder, ignored), [&] {
    for (fs::directory_iterator entry(folder, ignored), end; entry != end;
         entry.increment(ignored)) {
      if (is_stale_temporary(entry->path().filename().string())) fs::remove(*entry, ignored);
    }
  });
}

AtomicFile::AtomicFile(fs::path path) : path_(std::move(path)), target_(real_path(path_)) {
  static std::atomic<unsigned> count = 0;
  std::error_code ignored;  // opening the file reports whatever went wrong here
  const fs::file_status existing = fs::status(target_, ignored);
  const bool replacing = fs::is_regular_file(existing);
  if (replacing || existing.type() == fs::file_type::not_found) {
    fs::create_directories(path_.parent_path(), ignored);
    const fs::path folder = target_.parent_path();
    clear_stale_temporaries(folder);
    temporary_ = folder / fmt::format("{}{}-{}.tmp", temporary_prefix, getpid(), count++);
    cleanup_.emplace([path = temporary_] { std::remove(path.c_str()); });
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

}  // namespace framelock
