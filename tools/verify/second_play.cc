#include "tools/verify/second_play.h"

#include "tools/base/file.h"

namespace framelock::verify {
namespace fs = std::filesystem;
using machines::Playhead;
namespace {

// Moves the play into a new machine after one frame, if the game's snapshots are meant to allow it.
class SnapshotDetour final : public RowObserver {
 public:
  explicit SnapshotDetour(std::uint32_t frame) : frame_(frame) {}

  void begin(const machines::Playable& /*playable*/, Playhead& playhead,
             const formats::TraceReader* /*golden*/) override {
    playhead_ = &playhead;
  }

  void add(const Pairing& pairing) override {
    if (pairing.now.empty() || !playhead_->traits().is_stepwise()) return;
    const bool is_due = playhead_->frame() == frame_ && pairing.seat + 1 == playhead_->seats();
    if (is_due && playhead_->traits().is_saved_whole()) playhead_->replace_machine();
  }

 private:
  std::uint32_t frame_;
  Playhead* playhead_ = nullptr;
};

Verdict play_against(const fs::path& trace, const fs::path& screens,
                     const machines::Playable& playable, Playhead::Start start,
                     RowObserver* observer) {
  Verdict verdict{.path = playable.replay.path};
  std::ifstream file = open_file(trace);
  try {
    formats::TraceReader first(file, trace, formats::TraceReader::Source::golden);
    compare_with({&first, {{screens}}}, playable, observer, verdict, start);
  } catch (const InputError& error) {
    if (error.file() != trace) throw;
    throw InputError(verdict.path,
                     "its trace would not read back as a golden: " + error.root().reason);
  }
  return verdict;
}

}  // namespace

Verdict play_again(const machines::Playable& playable, const Playthrough& first,
                   const fs::path& trace, const fs::path& screens) {
  using enum Playhead::Start;
  SnapshotDetour detour((first.frames + 1) / 2);
  Verdict second = play_against(trace, screens, playable,
                                first.start == power_on ? snapshot : power_on, &detour);
  if (second.result() == Verdict::Result::passed) return second;

  // If the first play can be repeated just as it was, then only snapshots made the difference.
  const bool is_due_to_snapshots =
      playable.game->traits().is_stepwise() &&
      play_against(trace, screens, playable, first.start, nullptr).result() ==
          Verdict::Result::passed;
  second.unrepeatable_cause =
      is_due_to_snapshots
          ? "state that a snapshot does not hold, as on the heap or in another library; keep all "
            "of it in the game's own state"
          : "the game probably reads a clock, an unseeded random number, an address, "
            "uninitialised memory or a file that it writes; make it depend on its inputs alone";
  return second;
}

}  // namespace framelock::verify
