#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "tools/machines/loader/loader.h"

namespace framelock::search {

// The first thing that went wrong in a run: an `expect`, a `wait` or the game itself.
struct ScriptFailure {
  std::size_t line = 0;
  std::string demand;  // such as "expect x > 100"
  std::string text;    // the same, with what happened instead
};

// A replay's steps, kept in memory to be played many times.
struct Script : machines::Playable {
  // Throws if a line makes no sense for the game.
  explicit Script(machines::Playable loaded);

  std::optional<ScriptFailure> first_failure(const machines::GamePointer& played,
                                             std::span<const formats::Step> edited) const;

  // Up to the last `expect` or `wait`, as nothing after it can fail. Empty if there is no `expect`.
  std::vector<formats::Step> steps;
};

}  // namespace framelock::search
