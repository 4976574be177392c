#include "tools/search/grow/probe.h"

#include <fmt/core.h>

#include "tools/base/file.h"
#include "tools/base/text.h"
#include "tools/search/lines/line_watch.h"
#include "tools/verify/invariants.h"

namespace framelock::search {
namespace {

// A fault names the ROM by way of whichever replay opened the game first.
std::string without_folder(const std::string& what, const std::filesystem::path& game_file) {
  const std::string folder = printable_path(game_file.parent_path() / "");
  return what.starts_with(folder) ? what.substr(folder.size()) : what;
}

std::optional<GameFailure> probe(machines::Playhead& playhead, const Inputs& inputs,
                                 const std::function<bool()>& goes_on) {
  using enum GameFailure::Kind;
  const std::uint32_t first = playhead.frame();
  const verify::Invariants invariants(playhead);
  if (auto* lookahead = playhead.machine().as<machines::Lookahead>()) lookahead->announce(inputs);
  std::optional<verify::FailedExpect> broken;
  try {
    playhead.play(inputs, [&] {
      broken = invariants.broken();
      return !broken && goes_on();
    });
  } catch (const machines::Fault& fault) {
    return {{fault.is_slow ? hang : crash, without_folder(fault.what(), playhead.traits().file),
             fault.frame - first}};
  }
  if (!broken) return std::nullopt;
  return {{always, printable(fmt::format("always {} does not hold", broken->condition)),
           broken->frame - first}};
}

}  // namespace

Prober::Prober(std::span<const machines::Playable> replays, const symbols::LineTable& table)
    : table_(table) {
  for (const machines::Playable& replay : replays) playheads_.try_emplace(replay.game, replay.game);
}

std::optional<GameFailure> Prober::play(const machines::GamePointer& game,
                                        const machines::Bookmark& from, const Inputs& inputs,
                                        const OnFrame& on_frame) {
  std::optional<GameFailure> failure;
  playheads_.at(game).lend([&](machines::Playhead& playhead) {
    playhead.go_to(from);
    std::optional<LineWatch> watch;
    if (on_frame) watch.emplace(playhead, table_);
    failure = probe(playhead, inputs, [&] {
      return !watch || on_frame(playhead, playhead.frame() - from.frame, watch->take_new());
    });
  });
  return failure;
}

}  // namespace framelock::search
