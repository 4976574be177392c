#include "net/secure/state_file.h"

#include <fcntl.h>
#include <pwd.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <cstdlib>
#include <system_error>

namespace framelock::secure {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t max_small_file_bytes = 16 << 20;

[[noreturn]] void fail_on(const fs::path& path, int error = errno) {
  throw std::system_error(error, std::generic_category(), path.string());
}

class OpenFile {
 public:
  OpenFile(const fs::path& path, int flags)
      : descriptor_(::open(path.c_str(), flags | O_CLOEXEC, S_IRUSR | S_IWUSR)) {
    if (descriptor_ < 0) fail_on(path);
  }
  ~OpenFile() { ::close(descriptor_); }
  OpenFile(const OpenFile&) = delete;

  int descriptor() const { return descriptor_; }

 private:
  int descriptor_;
};

void make_private_folders(const fs::path& folder) {
  if (std::error_code ignored; fs::exists(folder, ignored)) return;
  make_private_folders(folder.parent_path());
  if (mkdir(folder.c_str(), S_IRWXU) != 0 && errno != EEXIST) fail_on(folder);
}

void replace_file(const fs::path& path, std::string_view text) {
  const fs::path draft = path.string() + ".new";
  unlink(draft.c_str());
  const OpenFile file(draft, O_WRONLY | O_CREAT | O_EXCL);
  while (!text.empty()) {
    const ssize_t written = write(file.descriptor(), text.data(), text.size());
    if (written < 0) fail_on(draft);
    text.remove_prefix(static_cast<std::size_t>(written));
  }
  if (fsync(file.descriptor()) != 0 || rename(draft.c_str(), path.c_str()) != 0) fail_on(path);
}

}  // namespace

fs::path default_state_folder() {
  // The specification says to ignore a relative path.
  const char* state = std::getenv("XDG_STATE_HOME");
  if (state != nullptr && *state == '/') return fs::path(state) / "framelock";
  const char* home = std::getenv("HOME");
  if (home != nullptr && *home == '/') return fs::path(home) / ".local/state/framelock";
  const passwd* user = getpwuid(getuid());
  return fs::path(user == nullptr ? "/nonexistent" : user->pw_dir) / ".local/state/framelock";
}

std::string read_small_file(const fs::path& path) {
  const OpenFile file(path, O_RDONLY);
  std::string text;
  for (std::array<char, 4096> buffer{}; text.size() <= max_small_file_bytes;) {
    const ssize_t size = read(file.descriptor(), buffer.data(), buffer.size());
    if (size < 0) fail_on(path);
    if (size == 0) return text;
    text.append(buffer.data(), static_cast<std::size_t>(size));
  }
  fail_on(path, EFBIG);
}

std::string read_state_file(const fs::path& path) {
  std::error_code ignored;
  return fs::exists(path, ignored) ? read_small_file(path) : "";
}

std::string update_state_file(const fs::path& path,
                              const std::function<std::string(const std::string&)>& change) {
  const fs::path folder = fs::absolute(path).parent_path();
  make_private_folders(folder);
  // The folder is what is locked, since the file is replaced.
  const OpenFile lock(folder, O_RDONLY | O_DIRECTORY);
  if (flock(lock.descriptor(), LOCK_EX) != 0) fail_on(folder);
  const std::string before = read_state_file(path);
  std::string after = change(before);
  if (after != before) replace_file(path, after);
  return after;
}

}  // namespace framelock::secure
