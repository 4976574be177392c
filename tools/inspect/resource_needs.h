#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

namespace framelock::inspect {

// What a ROM has been seen to need, from which its first `always` conditions follow.
struct ResourceNeeds {
  static constexpr std::uint32_t full_cpu_percent = 90;

  // Returns the strictest of the usual conditions that allow all of it.
  std::vector<std::string> conditions() const;

  // Returns the most that a game may need under conditions that `conditions` gave.
  static ResourceNeeds allowed_by(const std::vector<std::string>& conditions);

  void add(const ResourceNeeds& more);

  std::size_t lag_streak = 0;  // SIZE_MAX if lag cannot be measured
  bool is_cpu_full = false;
  bool has_bad_access = false;
  bool has_bad_write = false;
};

}  // namespace framelock::inspect
