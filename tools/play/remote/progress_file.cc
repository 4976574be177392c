#include "tools/play/remote/progress_file.h"

#include <fmt/core.h>

#include <cerrno>
#include <cstdio>
#include <utility>

#include "tools/base/error.h"
#include "tools/base/file.h"

namespace framelock::play {
namespace fs = std::filesystem;
namespace {

// It makes the file at once, since another player's window may be in the same folder.
fs::path claim_new_name(const fs::path& wanted) {
  for (int number = 1;; ++number) {
    fs::path path = wanted;
    if (number > 1) {
      path.replace_filename(
          fmt::format("{}-{}{}", wanted.stem().string(), number, wanted.extension().string()));
    }
    std::FILE* made = std::fopen(path.c_str(), "wxe");
    if (made != nullptr) std::fclose(made);
    // Writing it reports any other failure.
    if (made != nullptr || errno != EEXIST) return path;
  }
}

AutosavedFile::Writer writer_of(std::string bytes) {
  return [bytes = std::move(bytes)](const fs::path& path) { write_file(path, bytes); };
}

}  // namespace

void ProgressFile::autosave(std::string_view chip) {
  if (file_ && !file_->is_due()) return;
  if (take_change(chip)) file().write_in_background(writer_of(kept_));
}

void ProgressFile::end_game(std::string_view chip) try {
  take_change(chip);
  if (!std::exchange(has_progress_, false)) return;
  failure_.reset();
  file().write_final(writer_of(kept_));
  fmt::print("wrote {}: your progress\n", printable_path(file().path()));
} catch (const InputError& error) {
  failure_ = error.what();
}

bool ProgressFile::take_change(std::string_view chip) {
  // A file may be shorter than its chip, whose rest is blank, or longer, with a clock's state.
  const std::size_t shared = std::min(chip.size(), kept_.size());
  if (kept_.starts_with(chip.substr(0, shared)) &&
      chip.find_first_not_of('\xFF', shared) == std::string_view::npos) {
    return false;
  }
  kept_.replace(0, shared, chip);
  has_progress_ = true;
  return true;
}

AutosavedFile& ProgressFile::file() {
  if (file_) return *file_;
  if (!place_.must_be_new) return file_.emplace(place_.path);
  const fs::path path = claim_new_name(place_.path);
  fmt::print(stderr, "your progress goes to {}; next time, give that with --save\n",
             printable_path(path));
  return file_.emplace(path);
}

}  // namespace framelock::play
