#include "tools/harness/verify.h"

#include <chrono>

#include "tools/formats/file.h"
#include "tools/formats/load_replay.h"
#include "tools/formats/trace_reader.h"
#include "tools/harness/suite.h"

namespace framelock::harness {
namespace fs = std::filesystem;
using formats::Row;

namespace {

void compare_with_golden(const formats::Replay& replay, const fs::path& path, Verdict& verdict) {
  std::ifstream file = formats::open_file(path);
  formats::TraceReader golden(file, path);
  Comparer comparer(golden.present(), formats::ColumnSet{}.set());
  const std::int32_t scale = replay.game.model().scale;
  Row old_row{};
  verdict.playthrough = play(replay, [&](const sim::World& world, const formats::Hold& hold) {
    for (std::size_t seat = 0; seat < world.player_count; ++seat) {
      const Row new_row = formats::row_of(world, seat, scale);
      if (comparer.add(golden.next(old_row, new_row) ? &old_row : nullptr, &new_row)) {
        verdict.diverging_hold = hold;
      }
    }
  });
  while (golden.next(old_row)) comparer.add(&old_row, nullptr);

  const formats::Provenance now = replay.provenance();
  verdict.comparison = comparer.finish(golden.provenance(), now);
  verdict.has_stale_head =
      golden.provenance() != formats::Provenance{} && golden.provenance() != now;
}

}  // namespace

Verdict::Result Verdict::result() const {
  if (error) return Result::error;
  if (differs() || playthrough.failed_expect_count > 0) return Result::failed;
  if (is_checked_by_hashes()) return playthrough.hash_mismatch ? Result::failed : Result::passed;
  return comparison ? Result::passed : Result::no_golden;
}

Verdict verify(const fs::path& replay_path, formats::Overrides overrides) {
  using Clock = std::chrono::steady_clock;
  const auto began = Clock::now();
  Verdict verdict{.path = replay_path};
  try {
    const formats::Replay replay = formats::load_replay(replay_path, overrides);
    verdict.model_index = replay.game.rules().tuning.model_index;
    const fs::path golden = golden_path(replay_path);
    if (std::error_code ignored; fs::exists(golden, ignored)) {
      compare_with_golden(replay, golden, verdict);
    } else {
      verdict.playthrough = play(replay);
    }
  } catch (const formats::InputError& error) {
    verdict.error = error;
  }
  verdict.seconds = std::chrono::duration<double>(Clock::now() - began).count();
  return verdict;
}

Comparison diff(const fs::path& old_trace, const fs::path& new_trace) {
  std::ifstream old_file = formats::open_file(old_trace);
  std::ifstream new_file = formats::open_file(new_trace);
  formats::TraceReader before(old_file, old_trace);
  formats::TraceReader now(new_file, new_trace);
  if (!formats::holds_state(before.present() & now.present())) {
    throw formats::InputError(new_trace, now.names_line(), "the traces share no state column");
  }
  Comparer comparer(before.present(), now.present());
  for (Row old_row{}, new_row{};;) {
    const bool has_old = before.next(old_row);
    const bool has_new = now.next(new_row);
    if (!has_old && !has_new) return comparer.finish(before.provenance(), now.provenance());
    comparer.add(has_old ? &old_row : nullptr, has_new ? &new_row : nullptr);
  }
}

}  // namespace framelock::harness
