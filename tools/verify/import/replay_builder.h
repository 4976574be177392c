#pragma once

#include <cstdint>
#include <utility>

#include "tools/base/error.h"
#include "tools/formats/wins.h"
#include "tools/machines/loader/loader.h"
#include "tools/machines/playhead.h"
#include "tools/verify/import/import.h"

namespace framelock::importer {

// Takes a recording of the built-in physics, and plays it along to check its hashes.
class ReplayBuilder {
 public:
  explicit ReplayBuilder(const formats::Scenario& scenario)
      : result_{{scenario}}, playhead_(machines::Loader().open(scenario)) {}

  void add(const sim::Pads& pads, std::uint32_t frames = 1) {
    result_.draft.add(pads, frames);
    playhead_.play({frames, pads});
  }

  void check(std::uint32_t hash) {
    if (!result_.desync_frame && hash != playhead_.machine().as<machines::RecordingHash>()->hash())
      result_.desync_frame = playhead_.frame();
  }

  Imported finish(const ImportRequest& request) && {
    if (playhead_.frame() == 0) throw InputError(request.file, "the recording has no frames");
    result_.draft.closing_expects = formats::expects_of_wins(
        playhead_.seats(), [&](std::size_t seat) { return playhead_.pose(seat).status; });
    return std::move(result_);
  }

 private:
  Imported result_;
  machines::Playhead playhead_;
};

}  // namespace framelock::importer
