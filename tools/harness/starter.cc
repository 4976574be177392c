#include "tools/harness/starter.h"

#include <array>
#include <string_view>
#include <utility>

#include "tools/formats/file.h"
#include "tools/harness/bless.h"
#include "tools/harness/starter_files.h"
#include "tools/harness/suite.h"

namespace framelock::harness {
namespace fs = std::filesystem;

std::vector<fs::path> write_starter(const fs::path& folder) {
  const std::array<std::pair<fs::path, std::string_view>, 5> files{{
      {folder / "levels/gap.level", embedded::starter_level()},
      {folder / "tuning.toml", embedded::starter_tuning()},
      {folder / "gap.replay", embedded::starter_gap_replay()},
      {folder / "jump.replay", embedded::starter_jump_replay()},
      {folder / ".github/workflows/framelock.yml", embedded::starter_workflow()},
  }};
  const auto is_replay = [](const fs::path& path) { return path.extension() == ".replay"; };

  std::vector<fs::path> paths;
  for (const auto& [path, text] : files) {
    paths.push_back(path);
    if (is_replay(path)) paths.push_back(golden_path(path));
  }
  for (const fs::path& path : paths) {
    if (std::error_code ignored; fs::exists(path, ignored)) {
      throw formats::InputError(path,
                                "already exists, so nothing was written; choose another folder");
    }
  }
  for (const auto& [path, text] : files) {
    formats::write_file(path, text);
    if (is_replay(path)) bless(verify(path, {}), {});
  }
  return paths;
}

}  // namespace framelock::harness
