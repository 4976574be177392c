#pragma once

// A `.check` file states what must hold of a level, whatever is pressed.

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <istream>
#include <optional>
#include <string>
#include <vector>

#include "tools/formats/replay_head.h"

namespace framelock::formats {

inline constexpr int check_file_version = 1;

struct Claim {
  enum class Kind : std::uint8_t { beatable, never };

  Kind kind = Kind::beatable;
  std::optional<Condition> condition;  // a level with none is beaten by winning
  std::size_t line = 0;

  std::string text() const;
};

struct CheckFile {
  ReplayHead head;
  std::vector<Claim> claims;
  std::optional<std::uint64_t> budget;  // frames that the search for each claim may play
  std::uint32_t seed = 1;
};

// Parses the text without opening any file that it names.
CheckFile parse_check(std::istream& text, const std::filesystem::path& path);

}  // namespace framelock::formats
