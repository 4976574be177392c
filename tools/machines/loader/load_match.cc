#include "tools/machines/loader/load_match.h"

#include <fmt/core.h>

#include <memory>

#include "sim/engine/any_world.h"
#include "tools/base/error.h"
#include "tools/base/file.h"

namespace framelock::machines {
namespace {

void send_steps(const protocol::Match& match, bool has_our_hashes, const formats::StepSink& sink) {
  for (const protocol::Match::Frame& frame : match.frames) {
    sink(formats::Hold{1, frame.pads});
    if (has_our_hashes) sink(formats::RecordedHash{frame.hash});
  }
}

formats::Replay to_replay(const std::filesystem::path& path, protocol::Match match,
                          formats::Overrides overrides) {
  formats::InputSummary inputs;
  for (const protocol::Match::Frame& frame : match.frames) inputs.add(formats::Hold{1, frame.pads});
  const std::span pack(reinterpret_cast<const std::uint8_t*>(match.pack.data()), match.pack.size());
  const formats::OwnedPack game = formats::OwnedPack::from_bytes(pack).with_overrides(overrides);
  const bool has_our_hashes = match.state_version == sim::state_version_of(game.rules().tuning);
  return {
      .path = path,
      .scenario = {game, match.player_count},
      .inputs = inputs,
      .for_each_step =
          [has_our_hashes, shared = std::make_shared<const protocol::Match>(std::move(match))](
              const formats::StepSink& sink) { send_steps(*shared, has_our_hashes, sink); },
  };
}

}  // namespace

protocol::Match read_match_file(const std::filesystem::path& path) try {
  const std::string bytes = read_file(path, protocol::max_match_bytes);
  if (bytes.empty()) throw UnplayableMatch(path, "it is empty, as when the server's disk was full");
  protocol::Match match = protocol::read_match(bytes);
  if (match.frames.empty()) throw UnplayableMatch(path, "the match ended before its first frame");
  return match;
} catch (const protocol::MatchError& error) {
  throw InputError(path, error.what());
}

formats::Replay load_match(const std::filesystem::path& path, formats::Overrides overrides) {
  protocol::Match match = read_match_file(path);
  if (match.rom) {
    throw UnplayableMatch(path, fmt::format("it needs its ROM, {}; `framelock import --game` makes "
                                            "a replay of it",
                                            match.rom->name));
  }
  try {
    return to_replay(path, std::move(match), overrides);
  } catch (const std::runtime_error& error) {
    throw InputError(path, error.what());
  }
}

}  // namespace framelock::machines
