#pragma once

#include <cstddef>
#include <cstdint>
#include <mutex>
#include <vector>

#include "tools/search/check/claims.h"
#include "tools/search/fuzz/column_coverage.h"

namespace framelock::search {

inline constexpr std::uint64_t usual_never_frames = 5'000'000;

// Looks for inputs that break the `never` claims of a check.
class NeverChecker {
 public:
  // This plays each replay once for all of the claims. The context must outlive it.
  explicit NeverChecker(const CheckContext& context);

  // The index counts only the check's `never` claims.
  ClaimSearch check(std::size_t index);

 private:
  // Holds the first replay that makes a `never` true, and its inputs up to that frame.
  struct Counterexample {
    std::size_t replay = SIZE_MAX;
    Inputs inputs = {};
  };

  void try_nevers_on(std::size_t replay);
  ClaimSearch broken_by_replay(const formats::Condition& never, const Counterexample& found) const;

  const CheckContext& context_;
  std::vector<formats::Condition> nevers_;
  std::vector<ColumnCoverage> coverage_;  // one for each `never`
  std::vector<Counterexample> counterexamples_;
  std::mutex mutex_;  // guards the counterexamples
};

}  // namespace framelock::search
