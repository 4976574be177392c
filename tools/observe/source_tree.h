#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "tools/gba/symbols/source_line.h"

namespace framelock::observe {

// Finds a build's sources where they are now. Each function takes a file as the build named it.
class SourceTree {
 public:
  struct Text {
    std::vector<std::string> lines;  // with spaces for tabs; they are not safe to print
    std::string why_missing = {};    // such as "it has changed since the build"
  };

  SourceTree(const std::filesystem::path& game_file, std::filesystem::path elf,
             std::string build_folder);

  // Returns the file's path from the working folder, or its whole path if it is no part of the
  // project.
  std::string path_of(const std::string& file) const;
  // Returns text such as "source/player.c:212 in jump", or "memcpy" where there is no line.
  std::string describe(const symbols::SourceLine& place) const;

  // Gives no text of a file that is gone or has changed, as its lines would be the wrong ones.
  Text read(const std::string& file) const;
  // Does the same, but gives none from outside the project either.
  Text read_for_report(const std::string& file) const;

 private:
  std::filesystem::path as_built(const std::string& file) const;
  std::filesystem::path locate(const std::string& file) const;

  // This is the git work tree of the game file, or else the working folder if that holds the game
  // file, or else the game file's own folder.
  std::filesystem::path project_;
  std::filesystem::path elf_;
  std::string build_folder_;  // as the build named it
};

}  // namespace framelock::observe
