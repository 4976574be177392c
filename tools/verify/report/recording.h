#pragma once

// A replay's picture is drawn from a recording of its golden's rows and those of today's run.

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "tools/formats/stretch.h"
#include "tools/verify/report/row_queue.h"
#include "tools/verify/report/stills.h"
#include "tools/verify/verify.h"

namespace framelock::report {

// Holds some frames of a trace, without `frame` and `player`.
struct Trace {
  struct Heading {
    std::string name;
    std::int64_t steps = 1;
    std::int64_t scale = 1;  // the game's raw units in one
  };

  std::vector<Heading> columns;
  std::vector<RowQueue> players;
  verify::Outcomes outcomes{};  // of all its frames, and not just of these

  std::optional<std::size_t> find(std::string_view name) const;
  bool has_positions() const { return find("x") && find("y"); }
  std::int64_t frames(std::size_t seat) const { return players[seat].size(); }

  // Returns NaN for a word that is not a number.
  double number(const Row& row, std::size_t column) const;

  // Returns the column of that name, which must exist.
  std::vector<double> numbers(std::size_t seat, std::string_view name) const;
};

struct Recording {
  machines::Playable playable;   // it has no game if the replay never started
  std::int64_t first_frame = 1;  // that of each player's first row
  std::int64_t focus_frame = 1;  // that of the first failure, or else the first that was asked for
  Trace golden;                  // empty unless it differs
  Trace now;
  bool has_screens = false;
  std::vector<Still> stills;  // in order
  formats::Provenance golden_source;
  std::vector<machines::Prop> props;
  double drift = 0;  // the furthest that the two ever are apart, in pixels

  // Returns the length of the longer trace.
  std::int64_t frames() const;
  bool has_frame(std::int64_t frame) const {
    return frame >= first_frame && frame < first_frame + frames();
  }

  // Keeps only so many frames, from a little before the focus.
  void shorten(std::int64_t count);

  // The screens before a failure were not kept, so this plays the replay again to get them.
  void add_stills_around(std::int64_t frame);
};

// Verifies one file, and shows its rows to the observer unless that is null.
using Verifier = std::function<verify::Verdict(verify::RowObserver*)>;

// Says how much of a replay to keep.
struct Excerpt {
  // Fewer are kept if so many columns change that they would take too much memory.
  std::int64_t max_frames = 0;
  // About this many of the game's own screens are kept, evenly spread, besides those of a failure.
  std::int64_t screens = 0;
  // With no stretch, a replay that is too long is kept from a little before its divergence, or else
  // before the first `expect` that fails.
  std::optional<formats::Stretch> stretch = {};
  bool keeps_only_places = false;  // the columns of x, y and the props
};

// Records a replay as it is verified.
class TraceRecorder final : public verify::RowObserver {
 public:
  explicit TraceRecorder(const Excerpt& excerpt);
  ~TraceRecorder() override;

  void begin(const machines::Playable& playable, machines::Playhead& playhead,
             const formats::TraceReader* golden) override;
  void add(const verify::Pairing& pairing) override;
  void add(const verify::FailedExpect& failure) override;

  Recording finish();

 private:
  class Side;

  bool keeps_column(std::string_view name) const;
  bool keeps_frame(std::int64_t frame) const;
  void focus_on(std::int64_t frame);
  void end_run();
  void place_window();
  void store(Side& side, std::size_t seat);
  void plan_stills(const formats::InputSummary& inputs);
  void take_still(bool is_of_failure);
  void take_still_if_due();

  Excerpt excerpt_;
  Recording recording_;
  std::unique_ptr<Side> now_;
  std::unique_ptr<Side> golden_;
  std::int64_t frames_ = 0;
  bool has_failed_ = false;
  bool has_diverged_ = false;
  bool has_ended_ = false;

  machines::Playhead* playhead_ = nullptr;  // null once it is known to draw nothing
  std::int64_t max_stills_ = 0;
  std::int64_t still_stride_ = 1;
  std::int64_t likely_last_frame_ = 0;
};

}  // namespace framelock::report
