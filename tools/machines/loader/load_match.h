#pragma once

#include <filesystem>

#include "net/protocol/match.h"
#include "tools/base/error.h"
#include "tools/formats/key.h"
#include "tools/formats/replay.h"

namespace framelock::machines {

// A valid match that cannot be played as it is, because it has no frames or needs its ROM. `verify`
// skips it.
struct UnplayableMatch : InputError {
  UnplayableMatch(const std::filesystem::path& path, std::string why)
      : InputError(path, why), reason(std::move(why)) {}

  std::string reason;
};

// It is read once, so the file may still be growing. Throws UnplayableMatch if it has no frames.
protocol::Match read_match_file(const std::filesystem::path& path);

// Reads a server's recording as a replay.
formats::Replay load_match(const std::filesystem::path& path, formats::Overrides overrides);

}  // namespace framelock::machines
