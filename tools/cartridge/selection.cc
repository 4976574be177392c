#include "tools/cartridge/selection.h"

#include "tools/formats/tuning_file.h"
#include "tools/machines/loader/find_level.h"

namespace framelock::cartridge {
namespace {

std::vector<formats::NamedTuning> load_tunings(const Selection& selection) {
  if (!selection.tuning.empty())
    return {formats::load_tuning(selection.tuning, selection.overrides)};
  std::vector<formats::NamedTuning> tunings;
  for (const formats::NamedTuning& built_in : formats::built_in_tunings()) {
    tunings.push_back(formats::load_tuning(built_in.name, selection.overrides));
  }
  return tunings;
}

}  // namespace

GameList Selection::load() const {
  const auto tunings = load_tunings(*this);
  GameList game_list;
  for (const std::string& reference : levels) {
    const levels::Found found = levels::find(reference);
    game_list.add(found.level, found.file, tunings);
  }
  if (levels.empty()) {
    for (const formats::LevelFile& level : levels::built_in()) game_list.add(level, {}, tunings);
  }
  std::vector<std::filesystem::path> files;
  files.reserve(game_list.origins.size());
  for (const GameList::Origin& origin : game_list.origins) files.push_back(origin.level);
  game_list.art = art.load(files);
  return game_list;
}

}  // namespace framelock::cartridge
