#include "tools/search/fuzz/fuzz.h"

#include <algorithm>
#include <atomic>
#include <deque>
#include <memory>
#include <set>

#include "tools/base/parallel.h"
#include "tools/search/fuzz/corpus.h"
#include "tools/search/playhead_pool.h"
#include "tools/search/random.h"
#include "tools/search/shrink.h"

namespace framelock::search {
using machines::Playhead;
namespace {

constexpr std::uint32_t frames_per_run = 600;

struct FuzzRun {
  std::shared_ptr<const InputChain> chain;
  std::deque<CorpusEntry> discoveries;
  std::optional<Violation> violation;
};

class Fuzzer {
 public:
  Fuzzer(const machines::GamePointer& game, const FuzzOptions& options,
         std::span<ColumnCoverage> coverage)
      : game_(game),
        options_(options),
        coverage_(coverage),
        budget_(options.budget, game),
        runs_per_round_(runs_per_round(game->traits(), budget_)),
        playheads_(game),
        corpus_(playheads_.first(), budget_.memory_bytes / 2) {}

  // A round's runs see only the entries of earlier rounds, so threads change nothing.
  FuzzResult run() {
    std::uint64_t played = 0;
    while (played < options_.frames && (played == 0 || options_.budget.has_time())) {
      options_.on_progress(played);
      const std::uint64_t runs_left =
          (options_.frames - played + frames_per_run - 1) / frames_per_run;
      std::vector<FuzzRun> runs(std::min(runs_per_round_, runs_left));
      std::atomic<std::size_t> first_broken = runs.size();
      for_each_index(runs.size(), budget_.jobs, [&](std::size_t i) {
        if (i > first_broken) return;
        runs[i] = play_run(played + i * frames_per_run);
        if (runs[i].violation) first_broken = i;
      });
      played = std::min(played + runs.size() * frames_per_run, options_.frames);
      for (auto& [chain, discoveries, violation] : runs) {
        if (violation) return {shrunk({*violation, chain->up_to(violation->frame)}), played};
        for (CorpusEntry& entry : discoveries) corpus_.offer(std::move(entry));
      }
    }
    for (const ColumnCoverage& each : coverage_) {
      if (const auto complaint = each.complaint())
        return {Finding{{Violation::Kind::unreadable, *complaint}, {}}, played};
    }
    return {std::nullopt, played};
  }

 private:
  // Each run must have room for a few of its discoveries.
  static std::size_t runs_per_round(const machines::Traits& traits, const StateBudget& budget) {
    return std::clamp<std::size_t>(budget.memory_bytes / 2 / (2 * budget.state_bytes), 1,
                                   traits.is_slow() ? 4 : 64);
  }

  FuzzRun play_run(std::uint64_t first_frame) {
    Random random(options_.seed * 0x9E3779B97F4A7C15U + first_frame);
    const CorpusEntry& entry = corpus_.pick(random);
    const auto frames = std::min<std::uint64_t>(frames_per_run, options_.frames - first_frame);
    FuzzRun run{std::make_shared<const InputChain>(
        InputChain{entry.chain, entry.mark.frame, random_inputs(random, game_->traits(), frames)})};
    playheads_.lend([&](Playhead& playhead) {
      playhead.go_to(entry.mark);
      play(playhead, run);
    });
    return run;
  }

  void play(Playhead& playhead, FuzzRun& run) const {
    std::set<std::int64_t> visited;
    std::size_t bytes = 0;
    run.violation = inspect(playhead, run.chain->inputs, options_.nevers, [&] {
      for (ColumnCoverage& each : coverage_) each.note(playhead);
      const auto tile = corpus_.new_tile_at(playhead);
      if (!tile || !visited.insert(*tile).second) return;
      run.discoveries.push_back({*tile, compact_bookmark(playhead), run.chain});
      bytes += run.discoveries.back().bytes();
      // The latest are mostly the furthest, so they stay.
      for (; bytes > budget_.memory_bytes / 2 / runs_per_round_; run.discoveries.pop_front())
        bytes -= run.discoveries.front().bytes();
    });
  }

  std::optional<Violation> try_from_start(const Inputs& inputs) const {
    Playhead playhead(game_);
    return inspect(playhead, inputs, options_.nevers);
  }

  Finding shrunk(const Finding& found) const {
    if (found.violation.kind == Violation::Kind::hang) return found;
    const EventFinder breaks = [&](const Inputs& inputs) -> std::optional<std::uint32_t> {
      const auto again = options_.budget.has_time() ? try_from_start(inputs) : std::nullopt;
      if (!again || again->kind != found.violation.kind) return std::nullopt;
      // Which byte of a copy differs first may change with the inputs.
      const bool is_same =
          again->kind == Violation::Kind::copy_differs || again->what == found.violation.what;
      return is_same ? std::optional(again->frame) : std::nullopt;
    };
    const Inputs inputs = shrink(found.inputs, breaks, shrinking_frames(game_->traits()));
    // A fault that comes from state outside the snapshots may not come again.
    const auto violation = try_from_start(inputs);
    return violation ? Finding{*violation, first_frames(inputs, violation->frame)} : found;
  }

  const machines::GamePointer& game_;
  const FuzzOptions& options_;
  std::span<ColumnCoverage> coverage_;
  StateBudget budget_;
  std::uint64_t runs_per_round_;
  PlayheadPool playheads_;
  Corpus corpus_;
};

}  // namespace

FuzzResult fuzz(const machines::GamePointer& game, const FuzzOptions& options) {
  check_can_search(game->traits(), "fuzz");
  const Playhead start(game);
  std::vector<ColumnCoverage> coverage;
  coverage.reserve(options.nevers.size());
  for (const formats::Condition& never : options.nevers) coverage.emplace_back(start, never);
  return fuzz(game, options, coverage);
}

FuzzResult fuzz(const machines::GamePointer& game, const FuzzOptions& options,
                std::span<ColumnCoverage> coverage) {
  return Fuzzer(game, options, coverage).run();
}

std::uint64_t shrinking_frames(const machines::Traits& traits) {
  constexpr std::uint64_t of_native_code = 20'000'000;
  return traits.is_slow() ? 4 * of_native_code / traits.frame_cost : of_native_code;
}

}  // namespace framelock::search
