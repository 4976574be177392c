#include "tools/verify/verify.h"

#include <algorithm>
#include <chrono>
#include <utility>

#include "tools/base/file.h"
#include "tools/machines/loader/load_match.h"
#include "tools/verify/causes.h"
#include "tools/verify/suite.h"

namespace framelock::verify {
namespace fs = std::filesystem;
using formats::Provenance;
using machines::Playhead;

namespace {

// A rebuild or an emulator that moves no row must rewrite no golden.
bool is_stale(Provenance head, const Provenance& now) {
  if (head == Provenance{}) return false;
  head.code = now.code;
  head.emulator = now.emulator;
  return head != now;
}

fs::path if_it_exists(const fs::path& path) {
  std::error_code ignored;
  return fs::exists(path, ignored) ? path : fs::path();
}

}  // namespace

void compare_with(const Goldens& goldens, const machines::Playable& playable, RowObserver* observer,
                  Verdict& verdict, Playhead::Start start) {
  formats::TraceReader* const golden = goldens.trace;
  std::optional<GoldenCheck> check;
  std::optional<ScreenCheck> screen_check;
  PlayCallbacks callbacks;
  if (goldens.screens && has_pictures(playable)) {
    const machines::Traits& traits = playable.game->traits();
    screen_check.emplace(*goldens.screens, traits.rules, traits.player_count);
    callbacks.on_picture = [&](std::uint32_t frame, const Picture& picture) {
      screen_check->add(frame, picture);
      if (observer != nullptr) observer->add_picture(frame, picture);
    };
  }
  std::optional<WriteFinder> writes;
  if (playable.game->as<machines::DebugInfo>() != nullptr)
    callbacks.on_input = [&](const formats::Step& step) { writes.value().add(step); };
  callbacks.on_start = [&](Playhead& playhead) {
    if (callbacks.on_input) writes.emplace(playable.game, playhead);
    if (golden != nullptr) check.emplace(*golden, playhead);
    if (observer != nullptr) observer->begin(playable, playhead, golden);
  };
  callbacks.on_frame = [&](Playhead& playhead, const formats::Hold& hold) {
    for (std::size_t seat = 0; seat < playhead.seats(); ++seat) {
      Pairing pairing{seat, playhead.row(seat)};
      if (check) check->add(pairing);
      if (pairing.diverges) {
        verdict.diverging_hold = hold;
        if (writes && check) verdict.written = writes->find(check->divergence());
      }
      if (observer != nullptr) observer->add(pairing);
    }
  };
  bool has_failed = false;
  callbacks.on_failure = [&](FailedExpect& failure) {
    const bool is_first = !std::exchange(has_failed, true) && verdict.diverging_hold.frames == 0;
    if (writes && is_first) failure.written = writes->find(failure.subject);
    if (observer != nullptr) observer->add(failure);
  };
  verdict.playthrough = play(playable, callbacks, start);
  if (const auto& fault = verdict.playthrough.fault; fault && !fault->stack.empty())
    verdict.fault_blame = observe::Blame::of(playable.game, fault->stack);
  if (screen_check) verdict.screens = screen_check->finish(!verdict.playthrough.fault);
  if (!check) return;

  const bool has_diverged = verdict.diverging_hold.frames > 0;
  if (verdict.playthrough.fault && !has_diverged) return;
  for (Pairing pairing; check->add_rest(pairing);) {
    if (observer != nullptr) observer->add(pairing);
  }
  const Provenance now = playable.provenance();
  verdict.comparison = check->finish(now);
  verdict.has_stale_head = is_stale(golden->provenance(), now);
  if (verdict.screens && verdict.screens->differs())
    verdict.screens->causes = find_causes(golden->provenance(), now);
}

bool Verdict::fails_on_screens_alone() const {
  return (screens_differ() || lacks_screens()) && comparison && !differs() &&
         playthrough.succeeded() && !lacks_new_column;
}

Verdict::Result Verdict::result() const {
  if (error) return Result::error;
  if (differs() || screens_differ() || !playthrough.succeeded() || fails_on_gap())
    return Result::failed;
  if (!std::ranges::all_of(claim_results, &ClaimResult::holds)) return Result::failed;
  if (is_orphan || !skip_note.empty()) return Result::skipped;
  if (lacks_screens()) return Result::no_golden;
  if (is_checked_by_hashes()) return playthrough.hash_mismatch ? Result::failed : Result::passed;
  return comparison || !needs_golden ? Result::passed : Result::no_golden;
}

Verdict Verdict::of(const fs::path& path, const std::function<void(Verdict&)>& check) {
  using Clock = std::chrono::steady_clock;
  const auto began = Clock::now();
  Verdict verdict{.path = path};
  try {
    check(verdict);
  } catch (const machines::UnplayableMatch& match) {
    verdict = {.path = path, .skip_note = match.reason};
  } catch (const InputError& error) {
    verdict = {.path = path, .error = error};
  }
  verdict.seconds = std::chrono::duration<double>(Clock::now() - began).count();
  return verdict;
}

Verdict verify_replay(const fs::path& replay, machines::Loader& loader, RowObserver* observer) {
  return Verdict::of(replay, [&](Verdict& verdict) {
    const machines::Playable playable = loader.load(replay);
    // The built-in physics has no picture golden, so its replays are spared the search for one.
    const fs::path screens = playable.game->traits().runs_user_code
                                 ? if_it_exists(screen_golden_path(replay))
                                 : fs::path();
    const fs::path path = if_it_exists(golden_path(replay));
    if (path.empty()) return compare_with({nullptr, {{screens}}}, playable, observer, verdict);

    std::ifstream file = open_file(path);
    formats::TraceReader golden(file, path, formats::TraceReader::Source::golden);
    compare_with({&golden, {{screens}}}, playable, observer, verdict);
    verdict.lacks_new_column =
        verdict.lacks_column() && is_meant_whole(golden, playable.game->traits());
    verdict.has_unused_screens = !screens.empty() && !verdict.screens;
    // A replay that was made longer or shorter has its failure in the trace.
    if (verdict.screens && !verdict.differs()) verdict.error = verdict.screens->misfit;
  });
}

}  // namespace framelock::verify
