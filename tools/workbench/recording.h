#pragma once

// What a picture of a replay is drawn from: its golden's rows, and those of a run today.

#include <cstdint>
#include <filesystem>
#include <vector>

#include "tools/formats/column.h"
#include "tools/formats/replay.h"
#include "tools/harness/verify.h"

namespace framelock::workbench {

struct Trace {
  formats::ColumnSet columns;
  std::vector<std::vector<formats::Row>> players;  // for each, a row a frame

  bool has_positions() const {
    return columns[formats::column_named("x")] && columns[formats::column_named("y")];
  }
};

// In whole pixels.
sim::Point feet_of(const formats::Row& row);

struct Recording {
  formats::Replay replay;
  std::int64_t first_frame = 1;  // that of each player's first row
  Trace golden;                  // empty unless it differs
  Trace now;
  formats::Provenance golden_source;
  double drift = 0;  // the furthest that the two ever are apart, in pixels
};

// The verdict must have frames and no error. Of a replay longer than `max_frames` it keeps that
// many, from a little before the divergence.
Recording record(const harness::Verdict& verdict, formats::Overrides overrides,
                 std::int64_t max_frames);

// Where a one-player replay's golden has the feet after each frame, in pixels. Empty if it has no
// golden, or that lacks x or y.
std::vector<sim::Point> golden_feet(const std::filesystem::path& replay);

}  // namespace framelock::workbench
