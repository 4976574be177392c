#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace framelock::symbols {

constexpr std::size_t max_path_bytes = 1024;
constexpr std::size_t max_path_steps = 32;  // also the most brackets that may be open

struct PathStep {
  enum class Kind { member, index, dereference, range };
  Kind kind = Kind::member;
  std::string member;
  std::uint32_t index = 0;                 // or a range's first
  std::optional<std::uint32_t> last = {};  // of a range, unless it is `[*]`

  bool operator==(const PathStep&) const = default;
};

struct Path {
  std::string file;  // "enemy.c" or "enemy.c:12", to choose among variables of one name
  std::string variable;
  std::vector<PathStep> steps;

  bool operator==(const Path&) const = default;
};

// Reads `game::hero.pos.x`, `current->mode`, `enemies[3].x`, `enemies[*].x`, `enemies[2..5]`, `*p`,
// `(*p).x`, `pair.0` or `'enemy.c'::count`, with C's precedence. Throws InputError.
Path parse_path(std::string_view text);

}  // namespace framelock::symbols
