#pragma once

// Comparing two traces, an old and a new, one pair of rows at a time.

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "sim/pad.h"
#include "tools/formats/column.h"
#include "tools/formats/provenance.h"

namespace framelock::harness {

// How one player's game went.
struct Outcome {
  std::int64_t won_frame = 0;  // each is 0 if it never happened
  std::int64_t first_death_frame = 0;

  bool operator==(const Outcome&) const = default;
};

using Outcomes = std::array<Outcome, sim::max_players>;

// The first pair of rows that differ.
struct Divergence {
  enum class Kind : std::uint8_t { values, old_ends, new_ends };

  Kind kind = Kind::values;
  std::int64_t frame = 0;
  std::int64_t player = 0;
  formats::ColumnSet columns;  // those whose values differ
  formats::Row old_row{};
  formats::Row new_row{};
};

struct Comparison {
  formats::ColumnSet checked;
  std::int64_t old_frames = 0;
  std::int64_t new_frames = 0;
  std::size_t player_count = 1;
  std::optional<Divergence> divergence;
  std::vector<std::string> causes;  // of the divergence, as sentences
  Outcomes old_outcomes{};
  Outcomes new_outcomes{};

  bool knows_outcomes() const { return checked[formats::column_named("status")]; }

  // Whether anyone now wins or dies who did not, or the other way round.
  bool outcome_changed() const;
};

class Comparer {
 public:
  Comparer(formats::ColumnSet old_columns, formats::ColumnSet new_columns);

  // Null stands for a trace that has ended. True if this is the first pair to differ.
  bool add(const formats::Row* old_row, const formats::Row* new_row);

  Comparison finish(const formats::Provenance& old_source, const formats::Provenance& new_source);

 private:
  // One of the traces. Without `frame` and `player` columns, its rows are numbered in order.
  struct Side {
    formats::ColumnSet columns;
    std::int64_t frame = 0;
    std::int64_t player = 1;
    Outcomes outcomes{};

    void advance(const formats::Row& row, const Side* alongside);
  };

  Side old_;
  Side new_;
  Comparison result_;
};

}  // namespace framelock::harness
