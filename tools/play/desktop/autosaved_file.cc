#include "tools/play/desktop/autosaved_file.h"

#include <fmt/core.h>

#include <utility>

#include "tools/base/backup.h"

namespace framelock::play {

void AutosavedFile::write_draft(std::size_t digest, Writer writer) {
  if (writing_.valid()) {
    if (writing_.wait_for(std::chrono::seconds(0)) != std::future_status::ready) return;
    writing_.get();
  }
  if (std::exchange(draft_digest_, digest) == digest) return;
  writing_ = std::async(std::launch::async, [this, writer = std::move(writer)] { write(writer); });
}

bool AutosavedFile::write_final(const Writer& writer) {
  if (writing_.valid()) writing_.get();
  // An editor or another window may have written it meanwhile.
  needs_backup_ = needs_backup_ || since_written_.has_changed();
  write(writer);
  needs_backup_ = true;
  draft_digest_.reset();
  return !failure_;
}

void AutosavedFile::check() const {
  if (failure_) throw InputError(*failure_);
}

void AutosavedFile::write(const Writer& writer) try {
  if (needs_backup_) {
    replace_with_backup(path_, [&] { writer(path_); });
  } else {
    writer(path_);
  }
  needs_backup_ = false;
  since_written_ = FileWatch({path_});
  failure_.reset();
} catch (const InputError& error) {
  if (!failure_) fmt::print(stderr, "warning: {}\n", error.what());
  failure_ = error;
}

}  // namespace framelock::play
