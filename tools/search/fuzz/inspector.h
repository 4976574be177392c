#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>

#include "tools/machines/playhead.h"
#include "tools/search/inputs.h"

namespace framelock::search {

struct Violation {
  enum class Kind : std::uint8_t { illegal_move, copy_differs, never, unreadable, crash, hang };

  Kind kind = Kind::never;
  std::string what;  // such as "a body is inside a solid"
  std::uint32_t frame = 0;
  std::string place = {};  // such as "player 1 at x 4, y 8", if the game can say
  std::optional<formats::Clause> culprit = {};  // the clause that made a `never` true
};

// Plays inputs from where the playhead is, and looks at every frame for a violation.
std::optional<Violation> inspect(machines::Playhead& playhead, const Inputs& inputs,
                                 std::span<const formats::Condition> nevers,
                                 const std::function<void()>& on_frame = {});

}  // namespace framelock::search
