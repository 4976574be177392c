#include "tools/play/desktop/output_files.h"

#include <fmt/core.h>

#include <cerrno>
#include <cstdio>

#include "tools/base/file.h"
#include "tools/base/text.h"
#include "tools/formats/replay_writer.h"
#include "tools/maps/load_level.h"

namespace framelock::play {
namespace {

namespace fs = std::filesystem;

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

}  // namespace

OutputFiles::OutputFiles(Paths paths) : paths_(std::move(paths)) {
  if (!paths_.replay.empty()) replay_file_.emplace(paths_.replay);
}

void OutputFiles::store_replay(Take take, Environment::Copy copy) {
  if (!replay_file_) return;
  formats::InputSummary inputs;
  for (const formats::Hold& hold : take.draft.holds) inputs.add(hold);
  auto writer = [draft = std::move(take.draft)](const fs::path& path) {
    formats::save_replay(draft, path, maps::load_level);
  };
  if (copy == Environment::Copy::draft)
    return replay_file_->write_draft(inputs.digest(), std::move(writer));
  replay_file_->write_final(writer);
  frames_ = take.frames;
}

void OutputFiles::store_save(std::string save, Environment::Copy copy) {
  const std::size_t digest = std::hash<std::string>{}(save);
  auto writer = [save = std::move(save)](const fs::path& path) { write_file(path, save); };
  if (copy == Environment::Copy::draft) return save_file().write_draft(digest, std::move(writer));
  if (save_file().write_final(writer))
    fmt::print("wrote {}: your progress\n", printable_path(save_file().path()));
}

AutosavedFile& OutputFiles::save_file() {
  if (save_file_) return *save_file_;
  if (!paths_.save_must_be_new) return save_file_.emplace(paths_.save);
  const fs::path path = claim_new_name(paths_.save);
  fmt::print(stderr, "your progress goes to {}; next time, give that with --save\n",
             printable_path(path));
  return save_file_.emplace(path);
}

void OutputFiles::finish() const {
  if (replay_file_) {
    replay_file_->check();
    const std::string name = printable_path(paths_.replay);
    if (frames_) fmt::print("wrote {}: {}\n", name, counted(*frames_, "frame"));
    if (!frames_) fmt::print(stderr, "nothing was played, so {} was not written\n", name);
  }
  if (save_file_) save_file_->check();
}

}  // namespace framelock::play
