#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "tools/machines/loader/loader.h"

namespace framelock::search {

// Describes the first failure in a run: an `expect`, a `wait` or the game itself.
struct ScriptFailure {
  std::size_t line = 0;
  std::string demand;  // such as "expect x > 100"
  std::string text;    // the demand, and what happened instead
};

// Keeps a replay's steps in memory, to play them many times.
struct Script : machines::Playable {
  // Throws if a line makes no sense for the game.
  explicit Script(machines::Playable loaded);

  std::optional<ScriptFailure> first_failure(const machines::GamePointer& played,
                                             std::span<const formats::Step> edited) const;

  // These end at the last `expect` or `wait`, as nothing later can fail. With no `expect` there are
  // no steps.
  std::vector<formats::Step> steps;
};

}  // namespace framelock::search
