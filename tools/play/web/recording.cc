#include "tools/play/web/recording.h"

#include <algorithm>
#include <sstream>

#include "tools/base/error.h"

namespace framelock::web {
namespace {

// The folder holds only what the replay adds to it. Its game's file is taken to lie there too.
class DownloadFolder final : public formats::ReplayFolder {
 public:
  explicit DownloadFolder(Recording& recording) : recording_(recording) {}

  Path path_to(const Path& file) const override { return file; }

  Path find_or_add(std::string_view ending, const std::function<bool(const Path&)>& /*test*/,
                   std::string_view bytes) override {
    recording_.files.push_back({recording_.name + std::string(ending), std::string(bytes)});
    return recording_.files.back().name;
  }

  std::string read_save(const Path& file) const override { return bytes_of(file); }

  formats::LevelFile read_level(const Path& file) const override {
    const std::string& bytes = bytes_of(file);
    if (file.extension() == ".pack")
      return formats::OwnedPack::from_bytes(protocol::as_bytes(bytes)).level();
    std::istringstream text(bytes);
    return formats::parse_level(text, file);
  }

  sim::Tuning read_tuning(const Path& file) const override {
    throw InputError(file, "is on no disk");
  }

 private:
  const std::string& bytes_of(const Path& file) const {
    const auto found = std::ranges::find(recording_.files, file.string(), &Recording::File::name);
    if (found == recording_.files.end()) throw InputError(file, "is on no disk");
    return found->bytes;
  }

  Recording& recording_;
};

}  // namespace

Recording Recording::of(const play::Take& take, const std::string& name) {
  Recording recording{name, take.frames, {{name + ".replay"}}};
  DownloadFolder folder(recording);
  formats::ReplayDraft draft = take.draft;
  draft.comment = "Recorded by framelock in a browser.";
  std::string text = formats::format_replay(draft, folder);
  recording.files.front().bytes = std::move(text);
  return recording;
}

}  // namespace framelock::web
