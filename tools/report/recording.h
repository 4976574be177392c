#pragma once

// What a picture of a replay is drawn from: its golden's rows, and those of a run today.

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "tools/harness/verify.h"

namespace framelock::report {

// Some frames of a trace, without `frame` and `player`. An entry is twice a number in 1/steps of
// its column, or else one more than twice the index of a word.
struct Trace {
  struct Heading {
    std::string name;
    std::int64_t steps = 1;
  };

  std::vector<Heading> columns;
  std::vector<std::string> words;
  std::vector<std::vector<std::int64_t>> players;  // for each, the entries row by row

  std::optional<std::size_t> find(std::string_view name) const;
  bool has_positions() const { return find("x") && find("y"); }
  std::size_t frames(std::size_t seat) const { return players[seat].size() / columns.size(); }

  // Not a number for a word that spells none.
  double number(std::int64_t entry, std::size_t column) const;

  // It must have positions. In whole pixels, and 0 where they cannot be read.
  std::vector<sim::Point> feet(std::size_t seat) const;
};

struct Recording {
  machines::GamePointer game;    // null if the replay never started
  std::int64_t first_frame = 1;  // that of each player's first row
  Trace golden;                  // empty unless it differs
  Trace now;
  formats::Provenance golden_source;
  double drift = 0;  // the furthest that the two ever are apart, in pixels
};

// Records a replay as it is verified. Of one longer than `max_frames` it keeps that many, from a
// little before the divergence, or else before the first `expect` that fails.
class Recordist final : public harness::Witness {
 public:
  explicit Recordist(std::int64_t max_frames);
  ~Recordist() override;

  void begin(const machines::Playable& playable, machines::Playhead& playhead,
             const formats::TraceReader* golden) override;
  void add(const harness::Pairing& pairing) override;
  void add(const harness::FailedExpect& failure) override;

  Recording finish();

 private:
  class Side;

  void aim_at(std::int64_t frame);
  void end_run();

  std::int64_t max_frames_;
  Recording recording_;
  std::unique_ptr<Side> now_;
  std::unique_ptr<Side> golden_;
  std::int64_t frames_ = 0;
  bool has_failed_ = false;
  bool has_diverged_ = false;
};

}  // namespace framelock::report
