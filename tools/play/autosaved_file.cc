#include "tools/play/autosaved_file.h"

#include <fmt/core.h>

#include <cstdio>
#include <utility>

#include "tools/base/backup.h"
#include "tools/base/error.h"

namespace framelock::play {

bool AutosavedFile::is_due() {
  constexpr std::chrono::milliseconds interval{300};
  const Clock::time_point now = Clock::now();
  if (now < due_at_) return false;
  if (writing_.valid() && writing_.wait_until(now) != std::future_status::ready) return false;
  due_at_ = now + interval;
  return true;
}

void AutosavedFile::write_in_background(Writer writer) {
  if (writing_.valid()) writing_.get();
  writing_ = std::async(std::launch::async, [this, writer = std::move(writer)] {
    try {
      write(writer);
    } catch (const InputError& error) {
      if (!std::exchange(has_warned_, true)) fmt::print(stderr, "warning: {}\n", error.what());
    }
  });
}

void AutosavedFile::write_final(const Writer& writer) {
  if (writing_.valid()) writing_.get();
  // An editor or another window may have written it meanwhile.
  needs_backup_ = needs_backup_ || since_written_.has_changed();
  try {
    write(writer);
  } catch (const InputError&) {
    needs_backup_ = true;
    throw;
  }
  needs_backup_ = true;
}

void AutosavedFile::write(const Writer& writer) {
  if (needs_backup_) {
    replace_with_backup(path_, [&] { writer(path_); });
  } else {
    writer(path_);
  }
  needs_backup_ = false;
  since_written_ = FileWatch({path_});
}

}  // namespace framelock::play
