#pragma once

// These compare an old trace with a new one, one pair of rows at a time.

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "sim/world.h"
#include "tools/formats/provenance.h"
#include "tools/formats/trace_reader.h"

namespace framelock::verify {

// Returns text such as "vx, vy", which names only the first few of many columns.
std::string list_columns(std::span<const std::string> names);

// Records when one player first won and first died.
struct Outcome {
  std::int64_t won_frame = 0;  // each is 0 if it never happened
  std::int64_t first_death_frame = 0;

  void note(sim::Status status, std::int64_t frame) {
    if (status == sim::Status::won && won_frame == 0) won_frame = frame;
    if (status == sim::Status::dead && first_death_frame == 0) first_death_frame = frame;
  }

  bool operator==(const Outcome&) const = default;
};

using Outcomes = std::array<Outcome, sim::max_players>;

// Says where each player finished: 1 is first, a tie shares a place, and 0 means no win.
using Places = std::array<int, sim::max_players>;
Places places_of(const Outcomes& outcomes);

// Describes the first pair of rows that differ.
struct Divergence {
  enum class Kind : std::uint8_t { values, old_ends, new_ends };

  struct Mismatch {
    std::string column;
    std::string before;
    std::string now;
  };

  Kind kind = Kind::values;
  std::int64_t frame = 0;
  std::int64_t player = 0;
  std::vector<Mismatch> mismatches = {};
};

struct Comparison {
  std::vector<std::string> unchecked;  // the columns that one of the two lacks
  std::vector<std::string> dropped;    // the old trace's columns that the new one lacks
  bool knows_outcomes = false;
  std::int64_t old_frames = 0;
  std::int64_t new_frames = 0;
  std::size_t player_count = 1;
  std::optional<Divergence> divergence;
  std::vector<std::string> causes;  // of the divergence, as sentences
  Outcomes old_outcomes{};
  Outcomes new_outcomes{};

  // Returns whether there is a change in who wins, in who dies or in the finishing order.
  bool outcome_changed() const;
};

// Says where a row stands in its trace, and how its player is doing.
struct RowPlace {
  std::int64_t frame = 0;
  std::int64_t player = 1;
  sim::Status status = sim::Status::playing;
};

// Reads a RowPlace from a row's cells. Without `frame` and `player`, rows are numbered in order.
class RowPlaceFinder {
 public:
  explicit RowPlaceFinder(const formats::TraceReader& trace);

  RowPlace find(const formats::Cells& cells, const RowPlace& last,
                std::int64_t likely_player) const;

 private:
  std::optional<std::size_t> frame_, player_, status_;
};

class Comparer {
 public:
  Comparer(std::vector<std::string> old_names, std::vector<std::string> new_names);

  // Returns, for each old column, the index of the new column with its name.
  std::span<const std::optional<std::size_t>> counterparts() const { return counterparts_; }
  bool shares_state() const;

  const RowPlace& old_place() const { return old_.row_place; }
  const RowPlace& new_place() const { return new_.row_place; }
  void advance_old(const RowPlace& row_place) { advance(old_, row_place); }
  void advance_new(const RowPlace& row_place) { advance(new_, row_place); }

  bool has_diverged() const { return result_.divergence.has_value(); }
  const Divergence& divergence() const { return result_.divergence.value(); }

  // Compares the current rows, unless an earlier pair has diverged. Null stands for a trace that
  // has ended. An old column with no counterpart differs only if `minds_lost_columns`.
  void compare(const formats::Cells* old_row, const formats::Cells* new_row,
               bool minds_lost_columns = false);

  Comparison finish(const formats::Provenance& old_source, const formats::Provenance& new_source);

 private:
  struct Side {
    std::vector<std::string> names;
    RowPlace row_place;
    Outcomes outcomes{};
  };

  void advance(Side& side, const RowPlace& row_place) {
    // Copying it whole would stall, since its members have only just been stored.
    side.row_place.frame = row_place.frame;
    side.row_place.player = row_place.player;
    side.row_place.status = row_place.status;
    if (row_place.status != sim::Status::playing || row_place.player != 1) note_outcome(side);
  }

  void note_outcome(Side& side);

  Side old_;
  Side new_;
  std::vector<std::optional<std::size_t>> counterparts_;
  bool has_lost_columns_ = false;  // only set with `minds_lost_columns`
  Comparison result_;
};

// Compares any two CSV files. Throws if either is unreadable, or they share no state column.
Comparison diff(const std::filesystem::path& old_trace, const std::filesystem::path& new_trace);

}  // namespace framelock::verify
