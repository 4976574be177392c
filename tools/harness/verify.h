#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>

#include "tools/formats/error.h"
#include "tools/formats/key.h"
#include "tools/harness/comparison.h"
#include "tools/harness/play.h"

namespace framelock::harness {

// All that one replay's check found.
struct Verdict {
  enum class Result : std::uint8_t { passed, failed, no_golden, error };

  std::filesystem::path path;
  std::optional<formats::InputError> error;  // if set, only the path and the time mean anything
  double seconds = 0;

  std::uint32_t model_index = 0;
  Playthrough playthrough;
  std::optional<Comparison> comparison;  // of the golden as old with the run as new, if it has one
  formats::Hold diverging_hold;          // being played at the divergence
  bool has_stale_head = false;           // the golden's # lines no longer describe the replay

  Result result() const;
  bool differs() const { return comparison && comparison->divergence; }

  // A match with no golden is held to the hashes that were recorded with it.
  bool is_checked_by_hashes() const { return !comparison && playthrough.recorded_hash_count > 0; }
};

// It writes nothing, and bad input becomes the verdict's error.
Verdict verify(const std::filesystem::path& replay, formats::Overrides overrides);

// Throws if either is unreadable, or they share no state column.
Comparison diff(const std::filesystem::path& old_trace, const std::filesystem::path& new_trace);

}  // namespace framelock::harness
