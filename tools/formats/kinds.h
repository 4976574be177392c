#pragma once

// Files are told apart by these endings. Readers choose by them, and no command writes its output
// over a file that has one, so a new reader's files are safe as soon as it can open them.

#include <algorithm>
#include <array>
#include <filesystem>
#include <string_view>

#include "tools/base/file.h"

namespace framelock::formats {

struct FileKind {
  std::array<std::string_view, 6> endings;  // the usual one first

  // Returns the ending that the name has, in any letter case, or else "".
  std::string_view ending_of(const std::filesystem::path& path) const {
    const auto found = std::ranges::find_if(
        endings, [&](std::string_view each) { return !each.empty() && has_ending(path, each); });
    return found == endings.end() ? "" : *found;
  }

  bool has(const std::filesystem::path& path) const { return !ending_of(path).empty(); }
};

inline constexpr std::array<FileKind, 15> file_kinds{{
    {{".replay"}},
    {{".match"}},
    {{".check"}},
    {{".golden.csv"}},
    {{".golden.png"}},
    {{".toml"}},
    {{".level"}},
    {{".pack"}},
    {{".tmx", ".tsx", ".tx"}},
    {{".tmj", ".tsj", ".tj", ".json"}},
    {{".ldtk", ".ldtkl"}},
    {{".sav", ".sa2", ".sa3", ".sa4", ".srm", ".saveram"}},
    {{".bk2", ".gbmv"}},
    {{".vbm"}},
    {{".gba", ".elf", ".so"}},
}};

// A call does not compile if the ending is not in the table.
consteval FileKind kind_of(std::string_view ending) {
  return file_kinds.at(
      std::ranges::find(file_kinds, ending, [](auto& kind) { return kind.endings[0]; }) -
      file_kinds.begin());
}

inline constexpr FileKind replay_files = kind_of(".replay");
inline constexpr FileKind match_files = kind_of(".match");
inline constexpr FileKind check_files = kind_of(".check");
inline constexpr FileKind golden_files = kind_of(".golden.csv");
inline constexpr FileKind screen_golden_files = kind_of(".golden.png");
inline constexpr FileKind toml_files = kind_of(".toml");
inline constexpr FileKind pack_files = kind_of(".pack");
inline constexpr FileKind tiled_xml_files = kind_of(".tmx");
inline constexpr FileKind tiled_json_files = kind_of(".tmj");
inline constexpr FileKind ldtk_files = kind_of(".ldtk");
inline constexpr FileKind save_files = kind_of(".sav");
inline constexpr FileKind bk2_files = kind_of(".bk2");
inline constexpr FileKind vbm_files = kind_of(".vbm");

}  // namespace framelock::formats
