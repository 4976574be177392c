#include "tools/verify/import/import.h"

#include <fmt/core.h>

#include "tools/base/error.h"
#include "tools/formats/kinds.h"
#include "tools/machines/loader/load_match.h"
#include "tools/verify/import/importers.h"

namespace framelock::importer {
namespace {

Imported import_by_kind(const ImportRequest& request) {
  const bool is_save = formats::save_files.has(request.file);
  if (!is_save && (!request.rom.empty() || request.wants_game_before)) {
    throw InputError(request.file, "--rom and --previous are for a save of framelock's own ROM");
  }
  if (formats::bk2_files.has(request.file)) return import_movie(request, formats::parse_bk2);
  if (formats::vbm_files.has(request.file)) return import_movie(request, formats::parse_vbm);
  if (!is_save && !formats::match_files.has(request.file)) {
    throw InputError(request.file, "only .sav, .match, .bk2, .gbmv and .vbm files can be imported");
  }
  if (const auto match = is_save ? protocol::Match{} : machines::read_match_file(request.file);
      match.rom) {
    return import_rom_match(request, match);
  }
  if (!request.game.empty()) {
    throw InputError(request.file, "this is a recording of framelock's own ROM; drop --game");
  }
  if (request.skip > 0) {
    throw InputError(request.file, "--skip is for movies; this starts on the game's first frame");
  }
  return is_save ? import_save(request) : import_match(request);
}

}  // namespace

Imported import_file(const ImportRequest& request) {
  Imported imported = import_by_kind(request);
  imported.draft.comment = fmt::format("Imported from {}.", request.file.filename().string());
  return imported;
}

}  // namespace framelock::importer
