#include "tools/inspect/resource_needs.h"

#include <fmt/core.h>

#include <algorithm>

namespace framelock::inspect {
namespace {

// A load makes a few ticks late in a row, and a game that is too slow makes all of them late.
constexpr std::size_t longest_streak_of_a_load = 8;
constexpr std::size_t spare_ticks = 3;

std::string lag_condition(std::size_t streak) {
  return streak == 0 ? "lag_frames == 0" : fmt::format("lag_streak <= {}", streak + spare_ticks);
}

constexpr const char* cpu_condition = "cpu < 90";
constexpr const char* access_condition = "bad_accesses == 0";
constexpr const char* write_condition = "bad_writes == 0";

}  // namespace

std::vector<std::string> ResourceNeeds::conditions() const {
  std::vector<std::string> held;
  if (lag_streak <= longest_streak_of_a_load) held.push_back(lag_condition(lag_streak));
  if (!is_cpu_full) held.emplace_back(cpu_condition);
  if (!has_bad_write) held.emplace_back(has_bad_access ? write_condition : access_condition);
  return held;
}

ResourceNeeds ResourceNeeds::allowed_by(const std::vector<std::string>& conditions) {
  const auto lacks = [&](const std::string& one) {
    return std::ranges::count(conditions, one) == 0;
  };
  ResourceNeeds needs{0, lacks(cpu_condition), lacks(access_condition),
                      lacks(access_condition) && lacks(write_condition)};
  while (needs.lag_streak <= longest_streak_of_a_load && lacks(lag_condition(needs.lag_streak)))
    ++needs.lag_streak;
  return needs;
}

void ResourceNeeds::add(const ResourceNeeds& more) {
  lag_streak = std::max(lag_streak, more.lag_streak);
  is_cpu_full |= more.is_cpu_full;
  has_bad_access |= more.has_bad_access;
  has_bad_write |= more.has_bad_write;
}

}  // namespace framelock::inspect
