#include "tools/base/backup.h"

#include <fmt/core.h>

#include <algorithm>
#include <cstdio>

#include "tools/base/error.h"
#include "tools/base/file.h"
#include "tools/base/text.h"

namespace framelock {
namespace fs = std::filesystem;
namespace {

std::int64_t highest_backup_number(const fs::path& file) {
  const std::string prefix = file.filename().string() + ".~";
  std::int64_t highest = 0;
  std::error_code ignored;
  for (fs::directory_iterator entry(file.parent_path(), ignored), end; entry != end;
       entry.increment(ignored)) {
    const std::string name = entry->path().filename();
    if (!name.starts_with(prefix) || !name.ends_with('~')) continue;
    const auto number = parse_integer(name.substr(prefix.size(), name.size() - prefix.size() - 1));
    if (number && *number <= INT32_MAX) highest = std::max(highest, *number);
  }
  return highest;
}

fs::path copy_to_backup(const fs::path& file) {
  // Another program may take a number first.
  for (std::int64_t number = highest_backup_number(file) + 1;; ++number) {
    fs::path backup = fmt::format("{}.~{}~", file.string(), number);
    std::error_code error;
    std::error_code ignored;
    if (fs::copy_file(file, backup, error)) {
      fs::last_write_time(backup, fs::last_write_time(file, ignored), ignored);
      return backup;
    }
    if (error == std::errc::file_exists) continue;
    fs::remove(backup, ignored);
    throw InputError(fs::proximate(file, ignored),
                     "not replaced, because no backup of it can be written: " + error.message());
  }
}

}  // namespace

void replace_with_backup(const fs::path& path, const std::function<void()>& write) {
  const fs::path file = real_path(path);
  std::error_code ignored;
  if (!fs::is_regular_file(file, ignored) || fs::file_size(file, ignored) == 0) return write();
  const fs::path backup = copy_to_backup(file);
  try {
    write();
  } catch (const InputError&) {
    fs::remove(backup, ignored);
    throw;
  }
  const std::string note =
      fmt::format("kept the earlier {} as {}\n", printable_path(path),
                  printable_path(path.is_absolute() ? backup : fs::proximate(backup, ignored)));
  std::fputs(note.c_str(), stderr);
}

}  // namespace framelock
