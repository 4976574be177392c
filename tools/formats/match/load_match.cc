#include "tools/formats/match/load_match.h"

#include <memory>

#include "net/protocol/match.h"
#include "sim/engine/any_world.h"
#include "tools/formats/error.h"
#include "tools/formats/file.h"

namespace framelock::formats {
namespace {

// The longest match with the largest pack takes less than half of this.
constexpr std::size_t max_match_bytes = 32 << 20;

void send_steps(const protocol::Match& match, bool has_our_hashes, const StepSink& sink) {
  for (const protocol::Match::Frame& frame : match.frames) {
    sink(Hold{1, frame.pads});
    if (has_our_hashes) sink(RecordedHash{frame.hash});
  }
}

Replay to_replay(const std::filesystem::path& path, protocol::Match match, Overrides overrides) {
  if (match.frames.empty()) throw InputError("the match ended before its first frame");
  InputSummary inputs;
  for (const protocol::Match::Frame& frame : match.frames) inputs.add(Hold{1, frame.pads});
  const std::span pack(reinterpret_cast<const std::uint8_t*>(match.pack.data()), match.pack.size());
  const OwnedPack game = OwnedPack::from_bytes(pack).with_overrides(overrides);
  const bool has_our_hashes = match.state_version == sim::state_version_of(game.rules().tuning);
  return {
      .path = path,
      .scenario = {game, match.player_count},
      .inputs = inputs,
      .for_each_step = [has_our_hashes,
                        shared = std::make_shared<const protocol::Match>(std::move(match))](
                           const StepSink& sink) { send_steps(*shared, has_our_hashes, sink); },
  };
}

}  // namespace

Replay load_match(const std::filesystem::path& path, Overrides overrides) {
  const std::string bytes = read_file(path, max_match_bytes);
  try {
    return to_replay(path, protocol::read_match(bytes), overrides);
  } catch (const std::runtime_error& error) {
    throw InputError(path, error.what());
  }
}

}  // namespace framelock::formats
