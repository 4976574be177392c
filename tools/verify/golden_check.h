#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "tools/formats/trace_reader.h"
#include "tools/formats/trace_writer.h"
#include "tools/machines/playhead.h"
#include "tools/verify/comparison.h"

namespace framelock::verify {

// Pairs a row of a run with the golden's row.
struct Pairing {
  std::size_t seat = 0;
  std::span<const formats::Value> now = {};  // empty once the run has ended
  bool agrees = false;                       // the golden's row is the same, so it was not read
  bool diverges = false;                     // it is the first to differ
  const formats::Cells* golden = nullptr;    // null if it agrees, or if there is none
  std::size_t golden_seat = 0;
};

// Returns whether `bless` wrote the golden for a user's game, so that it must have every column.
bool is_meant_whole(const formats::TraceReader& golden, const machines::Traits& game);

// Compares a run with its golden. While they agree it only writes each row in the golden's own
// layout and compares the bytes, which is several times as fast as reading the golden.
class GoldenCheck {
 public:
  // Throws unless the golden could be one of this game. Both must outlive it.
  GoldenCheck(formats::TraceReader& golden, const machines::Playhead& playhead);

  // Takes the playhead's row for a seat, and completes the pairing.
  void add(Pairing& pairing);

  // Pairs a row that the golden has past the run's end. Returns false if there is none.
  bool add_rest(Pairing& pairing);

  const Divergence& divergence() const { return comparer_.divergence(); }

  Comparison finish(const formats::Provenance& now) {
    return comparer_.finish(golden_.provenance(), now);
  }

 private:
  RowPlace place_of(const Pairing& pairing) const;
  void read_golden(Pairing& pairing);
  void compare_cells(const Pairing& pairing);

  formats::TraceReader& golden_;
  const formats::Columns& columns_;
  std::size_t seats_;
  Comparer comparer_;
  RowPlaceFinder in_golden_;
  std::vector<formats::RowFormatter> formats_;         // by seat; none if the game lacks a column
  std::int64_t won_raw_ = formats::Value::unreadable;  // in the status column
  std::int64_t dead_raw_ = formats::Value::unreadable;
};

}  // namespace framelock::verify
