#include "tools/play/recording_file.h"

#include <fmt/core.h>

#include <cstdio>
#include <utility>

#include "tools/base/file.h"
#include "tools/base/text.h"
#include "tools/maps/load_level.h"

namespace framelock::play {
namespace fs = std::filesystem;

void RecordingFile::open(const fs::path& path) {
  if (!path.empty()) file_.emplace(path);
}

void RecordingFile::autosave(const std::function<std::optional<Take>()>& take_so_far) {
  if (!file_ || !file_->is_due()) return;
  std::optional<Take> take = take_so_far();
  if (!take) return;
  formats::InputSummary inputs;
  for (const formats::Hold& hold : take->draft.holds) inputs.add(hold);
  if (std::exchange(autosaved_digest_, inputs.digest()) == inputs.digest()) return;
  file_->write_in_background([draft = std::move(take->draft)](const fs::path& path) {
    draft.save(path, maps::load_level);
  });
}

void RecordingFile::end_take(const std::optional<Take>& take) {
  write_final(take);
  if (take && failure_) fmt::print(stderr, "warning: {}\n", failure_->what());
}

void RecordingFile::finish(const std::optional<Take>& take) {
  if (!file_) return;
  const std::string name = printable_path(file_->path());
  write_final(take);
  if (failure_) throw InputError(*failure_);
  if (!frames_) return fmt::print(stderr, "nothing was played, so {} was not written\n", name);
  fmt::print("wrote {}: {}\n", name, counted(*frames_, "frame"));
}

void RecordingFile::write_final(const std::optional<Take>& take) try {
  if (!file_ || !take) return;
  autosaved_digest_.reset();
  failure_.reset();
  frames_ = take->frames;
  file_->write_final([&](const fs::path& path) { take->draft.save(path, maps::load_level); });
} catch (const InputError& error) {
  failure_ = error;
}

}  // namespace framelock::play
