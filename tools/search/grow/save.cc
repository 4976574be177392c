#include "tools/search/grow/save.h"

#include <fmt/core.h>

#include <fstream>
#include <set>
#include <string>

#include "tools/base/cleanup.h"
#include "tools/base/file.h"
#include "tools/base/parallel.h"
#include "tools/base/text.h"
#include "tools/formats/replay_writer.h"
#include "tools/maps/load_level.h"
#include "tools/verify/bless.h"

namespace framelock::search {
namespace fs = std::filesystem;
namespace {

// A name is taken if any file has it before its first dot, as a golden or a save may.
class FreeNames {
 public:
  explicit FreeNames(const fs::path& folder) : folder_(folder) {
    std::error_code error;
    for (fs::directory_iterator entry(folder, error), end; entry != end; entry.increment(error)) {
      const std::string name = lowered(entry->path().filename().string());
      taken_.insert(name.substr(0, name.find('.')));
    }
    if (error && error != std::errc::no_such_file_or_directory)
      throw InputError(folder, "cannot be read: " + error.message());
  }

  SavedReplay take(const GrownReplay& replay) {
    const bool fails = !replay.failure.empty();
    for (int number = 1;; ++number) {
      const std::string name =
          number == 1 ? replay.name : fmt::format("{}-{}", replay.name, number);
      const fs::path path = folder_ / (name + std::string(fails ? failing_ending : ".replay"));
      if (taken_.insert(name).second) return {path};
      if (fails && opens_with(path, "# " + printable(replay.draft.comment))) return {path, false};
    }
  }

 private:
  static bool opens_with(const fs::path& file, const std::string& text) {
    if (std::error_code ignored; !fs::is_regular_file(file, ignored)) return false;
    std::string head(text.size(), '\0');
    std::ifstream(file, std::ios::binary).read(head.data(), std::ssize(head));
    return head == text;
  }

  fs::path folder_;
  std::set<std::string> taken_;
};

void save_and_bless(const formats::ReplayDraft& draft, machines::Loader& loader,
                    SavedReplay& saved) {
  const fs::path path = saved.path;
  const auto remove = [&] {
    std::error_code ignored;
    fs::remove(path, ignored);
  };
  // A replay that is left with no golden would fail its suite.
  const Cleanup if_interrupted(remove);
  formats::save_replay(draft, path, maps::load_level);
  verify::PendingGolden golden(path, loader);
  golden.commit();
  if (golden.change() != verify::PendingGolden::Change::refused) return;
  remove();
  saved.refusal = golden.verdict();
  formats::save_replay(draft, saved.path.replace_extension(failing_ending), maps::load_level);
}

}  // namespace

std::vector<SavedReplay> save_grown(std::span<const GrownReplay> replays, const fs::path& folder,
                                    int jobs) {
  FreeNames names(folder);
  std::vector<SavedReplay> saved;
  saved.reserve(replays.size());
  for (const GrownReplay& replay : replays) saved.push_back(names.take(replay));
  // This has no overrides, as each replay must pass by its own `key` lines.
  machines::Loader loader;
  for_each_index(saved.size(), jobs, [&](std::size_t i) {
    if (replays[i].failure.empty()) {
      save_and_bless(replays[i].draft, loader, saved[i]);
    } else if (saved[i].is_new) {
      formats::save_replay(replays[i].draft, saved[i].path, maps::load_level);
    }
  });
  return saved;
}

}  // namespace framelock::search
