#include "tools/formats/replay_writer.h"

#include <fmt/core.h>

#include <sstream>

#include "tools/base/error.h"
#include "tools/base/file.h"
#include "tools/formats/replay_text.h"
#include "tools/formats/tuning_file.h"

namespace framelock::formats {
namespace fs = std::filesystem;
namespace {

std::vector<fs::path> copies_named_in(const std::string& lines, const Scenario& scenario,
                                      const fs::path& replay) {
  std::istringstream text(lines);
  const ReplayHead head = parse_replay_head(text, replay);
  std::vector<fs::path> copies;
  for (const auto& [named, original] :
       {std::pair(head.level, scenario.level_path), {head.tuning, scenario.tuning_path}}) {
    const fs::path file = resolve_path(replay, named.text);
    std::error_code ignored;
    if (fs::is_regular_file(file, ignored) && !fs::equivalent(file, original, ignored))
      copies.push_back(file);
  }
  return copies;
}

}  // namespace

fs::path DiskFolder::path_to(const fs::path& file) const {
  return fs::proximate(fs::absolute(file), fs::absolute(replay_).parent_path());
}

fs::path DiskFolder::find_or_add(std::string_view ending,
                                 const std::function<bool(const fs::path&)>& test,
                                 std::string_view bytes) {
  for (int attempt = 1;; ++attempt) {
    const std::string suffix = attempt == 1 ? "" : fmt::format("-{}", attempt);
    fs::path path =
        replay_.parent_path() / fmt::format("{}{}{}", replay_.stem().string(), suffix, ending);
    if (std::error_code ignored; !fs::exists(path, ignored)) {
      write_file(path, bytes);
      return path;
    }
    if (test(path)) return path;
  }
}

std::string DiskFolder::read_save(const fs::path& file) const {
  return read_file(file, max_save_file_bytes);
}

sim::Tuning DiskFolder::read_tuning(const fs::path& file) const {
  return load_tuning(fs::absolute(file).string()).tuning;
}

std::vector<fs::path> save_replay(const ReplayDraft& draft, const fs::path& path,
                                  const LevelReader& read_level) {
  if (draft.holds.empty() && draft.opening_lines.empty())
    throw InputError(path, "not written, because there is no frame to put in it");
  AtomicFile file(path);
  DiskFolder folder(path, read_level);
  const std::string text = format_replay(draft, folder);
  file.write(text);
  file.commit();
  return copies_named_in(text, draft.scenario, path);
}

}  // namespace framelock::formats
