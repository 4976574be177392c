#include "tools/verify/review/rebuild.h"

#include <algorithm>
#include <array>
#include <iterator>
#include <map>
#include <set>

#include "tools/base/error.h"
#include "tools/base/file.h"
#include "tools/search/feel/flat_floor.h"

namespace framelock::review {
namespace fs = std::filesystem;
namespace {

std::vector<search::FeelRow> measure_both(const fs::path& game_file, observe::OldBuild& old,
                                          machines::Loader& loader) {
  try {
    const machines::GamePointer now = search::on_flat_floor(game_file, loader);
    return search::measure_rows(
        std::array{search::MeasuredGame(old.of(now)), search::MeasuredGame(now)});
  } catch (const InputError&) {
    return {};
  } catch (const machines::Fault&) {
    return {};
  }
}

}  // namespace

Rebuild Rebuild::of(std::span<const BuildPair> pairs, observe::OldBuild& old,
                    machines::Loader& loader, int jobs) {
  std::set<fs::path> game_files;
  std::map<fs::path, std::vector<BuildPair>> by_elf;
  for (const BuildPair& pair : pairs) {
    game_files.insert(pair.now.replay.scenario.game_path.lexically_normal());
    by_elf[real_path(observe::Build(pair.now.game).symbols().image().file())].push_back(pair);
  }
  Rebuild rebuild{.slower_functions = find_slower_functions(pairs, jobs)};
  for (const fs::path& file : game_files)
    rebuild.feels.push_back({printable_path(file), measure_both(file, old, loader)});
  for (const auto& [elf, group] : by_elf)
    std::ranges::move(find_lost_lines(group, jobs), std::back_inserter(rebuild.lost_lines));
  return rebuild;
}

}  // namespace framelock::review
