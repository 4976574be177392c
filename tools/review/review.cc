#include "tools/review/review.h"

#include <algorithm>
#include <istream>

#include "tools/formats/file.h"
#include "tools/harness/parallel.h"
#include "tools/harness/suite.h"

namespace framelock::review {
namespace fs = std::filesystem;
using harness::Verdict;
namespace {

constexpr std::size_t most_per_batch = 64;
constexpr std::size_t batches_per_thread = 4;

// Some replays that one thread plays in turn, so that one git serves them all.
class Batch {
 public:
  Batch(std::span<const fs::path> replays, const Base& base, machines::Loader& loader)
      : replays_(replays), base_(base), loader_(loader) {
    std::vector<Blob> blobs;
    for (const fs::path& replay : replays) {
      const auto& golden = goldens_.emplace_back(base.golden_of(replay));
      if (golden && !golden->is_in_work_tree) blobs.push_back(golden->blob);
    }
    if (!blobs.empty()) blobs_.emplace(base.revision(), blobs);
  }

  // Each index once, in order.
  Verdict check(std::size_t index, harness::Witness* witness, Change& change) {
    const fs::path& replay = replays_[index];
    const auto& golden = goldens_[index];
    return Verdict::of(replay, [&](Verdict& verdict) {
      if (golden && !golden->is_in_work_tree) blobs_->open_next();
      const machines::Playable playable = loader_.load(replay);
      if (!golden) {
        harness::compare_with(nullptr, playable, witness, verdict);
        change.is_new = !verdict.is_checked_by_hashes() || !base_.has(replay);
        return;
      }
      const fs::path path = harness::golden_path(replay);
      std::ifstream file = golden->is_in_work_tree ? formats::open_file(path) : std::ifstream();
      std::istream text(golden->is_in_work_tree ? static_cast<std::streambuf*>(file.rdbuf())
                                                : &*blobs_);
      formats::TraceReader trace(text, base_.revision().short_id() + ':' + path.string(),
                                 formats::TraceReader::Source::golden);
      harness::compare_with(&trace, playable, witness, verdict);
      change.retune = report::Retune::between(trace.provenance(), *playable.game,
                                              playable.replay.scenario.tuning_path);
    });
  }

 private:
  std::span<const fs::path> replays_;
  const Base& base_;
  machines::Loader& loader_;
  std::vector<std::optional<Base::Golden>> goldens_;
  std::optional<BlobStream> blobs_;
};

}  // namespace

Change::Kind Change::kind() const {
  if (verdict.error) return Kind::unreadable;
  if (!verdict.skip_note.empty()) return Kind::skipped;
  if (is_new) return Kind::added;
  if (verdict.differs()) return verdict.comparison->outcome_changed() ? Kind::outcome : Kind::moved;
  // It ran to its golden's end before, so a run that is cut short has not stayed as it was.
  if (verdict.playthrough.fault) return Kind::outcome;
  return verdict.is_checked_by_hashes() && verdict.playthrough.hash_mismatch ? Kind::moved
                                                                             : Kind::none;
}

std::vector<Change> compare(std::span<const fs::path> replays, const Base& base,
                            machines::Loader& loader, int jobs, const Runner& run) {
  std::vector<Change> changes(replays.size());
  const std::size_t size = std::clamp<std::size_t>(
      replays.size() / (harness::thread_count(jobs) * batches_per_thread), 1, most_per_batch);
  harness::for_each_index((replays.size() + size - 1) / size, jobs, [&](std::size_t number) {
    const std::size_t first = number * size;
    const std::size_t count = std::min(size, replays.size() - first);
    Batch batch(replays.subspan(first, count), base, loader);
    for (std::size_t i = 0; i < count; ++i) {
      Change& change = changes[first + i];
      change.verdict = run(
          first + i, [&](harness::Witness* witness) { return batch.check(i, witness, change); });
    }
  });
  return changes;
}

}  // namespace framelock::review
