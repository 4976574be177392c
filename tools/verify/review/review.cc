#include "tools/verify/review/review.h"

#include <algorithm>
#include <iterator>

#include "tools/base/file.h"
#include "tools/base/parallel.h"
#include "tools/machines/interfaces.h"
#include "tools/machines/loader/load_replay.h"
#include "tools/verify/review/old_goldens.h"
#include "tools/verify/suite.h"

namespace framelock::review {
namespace fs = std::filesystem;
using verify::Verdict;
namespace {

constexpr std::size_t most_per_batch = 64;
constexpr std::size_t batches_per_thread = 4;

// Returns the columns of `old` that today's golden lacks, though the game has them.
std::vector<std::string> columns_cut(const formats::TraceReader& old, const fs::path& golden,
                                     const verify::Comparison& comparison) {
  std::vector<std::string> cut;
  try {
    std::ifstream text = open_file(golden);
    const formats::TraceReader today(text, golden, formats::TraceReader::Source::golden);
    std::ranges::copy_if(old.names(), std::back_inserter(cut), [&](const std::string& name) {
      return formats::holds_state(name) && !today.find(name) &&
             std::ranges::count(comparison.dropped, name) == 0;
    });
  } catch (const InputError&) {
    return {};  // such a golden fails `verify`
  }
  return cut;
}

// Returns false if there is nothing to compare, as for a ROM that had no watch and no picture.
bool compare_with_old(const OldGoldens& old, const machines::Playable& playable,
                      verify::RowObserver* observer, Verdict& verdict, Change& change) {
  if (old.trace.empty()) return false;
  const fs::path today = verify::golden_path(verdict.path);
  const std::string prefix = old.origin + ':';
  std::ifstream text = open_file(old.trace);
  formats::TraceReader trace(text, prefix + today.string(), formats::TraceReader::Source::golden);
  if (old.screens.empty() && std::ranges::none_of(trace.names(), formats::holds_state))
    return false;
  verify::Goldens goldens{&trace};
  if (!old.screens.empty())
    goldens.screens = {old.screens, prefix + verify::screen_golden_path(verdict.path).string()};
  verify::compare_with(goldens, playable, observer, verdict);
  change.retune = report::Retune::between(trace.provenance(), playable);
  if (verdict.comparison && old.may_be_cut_since)
    change.columns_cut_from_golden = columns_cut(trace, today, *verdict.comparison);
  return true;
}

machines::Playable load_noting_game(const fs::path& path, machines::Loader& loader,
                                    Change& change) {
  formats::Replay replay = machines::load_replay(path, loader.overrides());
  change.game_file = replay.scenario.game_path;
  return loader.load(std::move(replay));
}

bool is_of_rom(const machines::Playable& playable) {
  return playable.game->as<machines::DebugInfo>() != nullptr;
}

}  // namespace

Change::Kind Change::kind() const {
  if (verdict.error) return Kind::unreadable;
  if (!verdict.skip_note.empty()) return Kind::skipped;
  if (old_fault) {
    const auto& fault = verdict.playthrough.fault;
    return fault && fault->frame == old_fault->frame ? Kind::none : Kind::outcome;
  }
  if (is_new) return Kind::added;
  if (verdict.differs()) return verdict.comparison->outcome_changed() ? Kind::outcome : Kind::moved;
  // It ran to its golden's end before, so a run that is cut short has not stayed as it was.
  if (verdict.playthrough.fault) return Kind::outcome;
  if (verdict.screens_differ()) return Kind::screens;
  return verdict.is_checked_by_hashes() && verdict.playthrough.hash_mismatch ? Kind::moved
                                                                             : Kind::none;
}

std::vector<Change> compare(std::span<const fs::path> replays, const BaseRevision& base,
                            machines::Loader& loader, int jobs, const Runner& run) {
  std::vector<Change> changes(replays.size());
  const std::size_t size = std::clamp<std::size_t>(
      replays.size() / (thread_count(jobs) * batches_per_thread), 1, most_per_batch);
  for_each_index((replays.size() + size - 1) / size, jobs, [&](std::size_t number) {
    const std::size_t first = number * size;
    const auto batch = replays.subspan(first, std::min(size, replays.size() - first));
    // One run of git checks out the goldens of the whole batch.
    std::vector<std::optional<OldFile>> goldens;
    for (const fs::path& replay : batch) {
      goldens.push_back(base.find(verify::golden_path(replay)));
      goldens.push_back(base.find(verify::screen_golden_path(replay)));
    }
    const Checkout checkout(goldens);

    for (std::size_t i = 0; i < batch.size(); ++i) {
      Change& change = changes[first + i];
      change.verdict = run(first + i, [&](verify::RowObserver* observer) {
        return Verdict::of(batch[i], [&](Verdict& verdict) {
          const machines::Playable playable = load_noting_game(batch[i], loader, change);
          OldGoldens old{.origin = base.revision().short_id()};
          if (const auto& trace = goldens[2 * i]) {
            old.trace = checkout.path_of(*trace);
            old.may_be_cut_since = !trace->is_still(verify::golden_path(batch[i]));
          }
          if (const auto& screens = goldens[2 * i + 1]) old.screens = checkout.path_of(*screens);
          if (compare_with_old(old, playable, observer, verdict, change)) return;
          verify::compare_with({}, playable, observer, verdict);
          change.is_new = !verdict.is_checked_by_hashes() || !base.find(batch[i]);
        });
      });
    }
  });
  return changes;
}

std::vector<std::optional<BuildPair>> pair_builds(std::span<const fs::path> replays,
                                                  observe::OldBuild& old,
                                                  machines::Loader& loader) {
  std::vector<std::optional<BuildPair>> pairs(replays.size());
  bool are_all_readable = true;
  for (std::size_t i = 0; i < replays.size(); ++i) {
    std::optional<machines::Playable> now;
    const auto load = [&](Verdict&) { now = loader.load(replays[i]); };
    if (Verdict::of(replays[i], load).error) are_all_readable = false;
    if (!now || !is_of_rom(*now)) continue;
    const BuildPair& pair = pairs[i].emplace(BuildPair{old.of(*now), *now});
    for (const auto& game : {pair.old.game, pair.now.game}) observe::Build(game).lines();
  }
  if (are_all_readable && std::ranges::none_of(pairs, &std::optional<BuildPair>::has_value))
    throw InputError("--against compares two builds of a ROM, and none of these replays plays one");
  return pairs;
}

std::vector<Change> compare(std::span<const fs::path> replays, observe::OldBuild& old,
                            machines::Loader& loader, int jobs, const Runner& run) {
  std::vector<Change> changes(replays.size());
  for_each_index(replays.size(), jobs, [&](std::size_t i) {
    Change& change = changes[i];
    change.verdict = run(i, [&](verify::RowObserver* observer) {
      return Verdict::of(replays[i], [&](Verdict& verdict) {
        const machines::Playable playable = load_noting_game(replays[i], loader, change);
        if (!is_of_rom(playable)) {
          verdict.skip_note = "it plays no ROM, so only --base can tell what it did before";
          return;
        }
        const process::ScratchFolder scratch;
        OldGoldens goldens = record_goldens(old.of(playable), scratch.path());
        goldens.origin = "--against";
        if (compare_with_old(goldens, playable, observer, verdict, change)) return;
        verify::compare_with({}, playable, observer, verdict);
        change.old_fault = goldens.fault;
        change.is_new = true;
      });
    });
  });
  return changes;
}

}  // namespace framelock::review
