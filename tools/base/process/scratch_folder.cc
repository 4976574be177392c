#include "tools/base/process/scratch_folder.h"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <cerrno>
#include <cstdlib>
#include <mutex>
#include <string>
#include <system_error>

#include "tools/base/error.h"

namespace framelock::process {
namespace fs = std::filesystem;
namespace {

constexpr std::string_view scratch_prefix = "framelock-scratch-";

// Returns a descriptor that holds the lock, or -1.
int lock_folder(const fs::path& folder) {
  const int descriptor = open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
  if (flock(descriptor, LOCK_EX | LOCK_NB) == 0) return descriptor;
  close(descriptor);
  return -1;
}

// A lock shows that a folder is in use. A process id would not, as sandboxes may share their ids.
void remove_abandoned_folders(const fs::path& parent) {
  std::error_code ignored;
  for (fs::directory_iterator entry(parent, ignored), end; entry != end; entry.increment(ignored)) {
    // An empty folder may be so new that its owner has not locked it yet.
    if (!entry->path().filename().string().starts_with(scratch_prefix) ||
        fs::is_empty(*entry, ignored)) {
      continue;
    }
    if (const int lock = lock_folder(*entry); lock >= 0) {
      fs::remove_all(*entry, ignored);
      close(lock);
    }
  }
}

fs::path make_folder() {
  static std::once_flag once;
  const fs::path parent = fs::absolute(fs::temp_directory_path());
  std::call_once(once, remove_abandoned_folders, parent);
  std::string path = (parent / scratch_prefix).string() + "XXXXXX";
  if (mkdtemp(path.data()) == nullptr) {
    throw InputError(path, "cannot be made: " + std::generic_category().message(errno));
  }
  return path;
}

}  // namespace

ScratchFolder::ScratchFolder()
    : path_(make_folder()), lock_(lock_folder(path_)), cleanup_([this] { remove(); }) {}

ScratchFolder::~ScratchFolder() {
  remove();
  close(lock_);
}

void ScratchFolder::remove() const {
  std::error_code ignored;
  fs::remove_all(path_, ignored);
}

}  // namespace framelock::process
