#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "tools/base/error.h"
#include "tools/verify/comparison.h"
#include "tools/verify/golden_check.h"
#include "tools/verify/play.h"
#include "tools/verify/screens/screen_check.h"

namespace framelock::verify {

// Holds what the search for one claim of a .check file found. Its text is safe to print.
struct ClaimResult {
  std::size_t line = 0;
  std::string claim = {};
  bool holds = false;
  std::string finding;
  std::uint64_t frames_searched = 0;
  std::vector<std::string> inputs = {};  // the replay lines that break it
};

// Holds all that verifying one file found.
struct Verdict {
  enum class Result : std::uint8_t { passed, failed, no_golden, error, skipped };

  std::filesystem::path path;
  std::optional<InputError> error;  // if set, only the path, the time and `screens` mean anything
  double seconds = 0;

  Playthrough playthrough;
  std::optional<Comparison>
      comparison;  // the golden is old and the run is new; empty with no golden
  std::optional<ScreenComparison> screens;    // empty if no picture is taken
  formats::Hold diverging_hold;               // being played at the divergence
  std::vector<Written> written;               // of the columns that differ there, in a ROM
  std::optional<observe::Blame> fault_blame;  // in a ROM with an ELF
  bool has_stale_head = false;                // the golden's # lines no longer describe the replay
  bool needs_golden = true;                   // false where another machine is the standard
  // Only a .check has these. Its playthrough is that of the most telling claim.
  std::vector<ClaimResult> claim_results;
  bool is_orphan = false;           // the path is that of a golden with no replay
  std::string skip_note;            // why a match was not played, if it was not
  bool is_strict = false;           // a gap fails it
  bool lacks_new_column = false;    // a golden that is meant to be whole lacks a column
  bool has_unused_screens = false;  // it has a picture golden, and takes no picture
  // This says why a second play differed from the first, which then stands in for the golden.
  std::string unrepeatable_cause;

  Result result() const;
  bool differs() const { return comparison && comparison->divergence; }

  bool screens_differ() const { return screens && screens->differs(); }
  bool lacks_screens() const { return screens && !screens->has_golden; }
  // Returns whether `bless --screens` would mend it.
  bool fails_on_screens_alone() const;

  bool lacks_column() const { return comparison && !comparison->unchecked.empty(); }

  // Returns whether a golden or a column looks checked but is not.
  bool has_gap() const { return is_orphan || has_unused_screens || lacks_column(); }

  bool fails_on_gap() const { return lacks_new_column || (is_strict && has_gap()); }

  // A match with no golden is held to the hashes that were recorded with it.
  bool is_checked_by_hashes() const { return !comparison && playthrough.recorded_hash_count > 0; }

  // Times `check`, which fills in the rest. Bad input becomes the verdict's error.
  static Verdict of(const std::filesystem::path& path, const std::function<void(Verdict&)>& check);
};

// Sees each row as a replay is verified, so that the replay need not be played again.
class RowObserver {
 public:
  virtual ~RowObserver() = default;

  // `golden` is null if there is none. It and the playhead last until the last row. A copy of the
  // playable can be played after that.
  virtual void begin(const machines::Playable& playable, machines::Playhead& playhead,
                     const formats::TraceReader* golden) = 0;
  virtual void add(const Pairing& pairing) = 0;
  virtual void add(const FailedExpect& /*failure*/) {}
  virtual void add_picture(std::uint32_t /*frame*/, const Picture& /*picture*/) {}
};

struct Goldens {
  formats::TraceReader* trace = nullptr;     // null if there is none
  std::optional<ScreenGolden> screens = {};  // if this is empty, no picture is taken
};

// Plays the replay, against its goldens if any, and fills in the verdict. Throws InputError.
void compare_with(const Goldens& goldens, const machines::Playable& playable, RowObserver* observer,
                  Verdict& verdict,
                  machines::Playhead::Start start = machines::Playhead::Start::snapshot);

// It writes nothing, and bad input becomes the verdict's error.
Verdict verify_replay(const std::filesystem::path& replay, machines::Loader& loader,
                      RowObserver* observer = nullptr);

}  // namespace framelock::verify
