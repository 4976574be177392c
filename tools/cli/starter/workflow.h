#pragma once

#include <filesystem>
#include <string>

namespace framelock::starter {

// The git repository and commit that a framelock was built from. Either may be unknown, and empty.
struct Origin {
  std::string url;
  std::string revision;

  static Origin of_this_build();

  bool is_within_reach_of_ci() const { return url.starts_with("https://") && !revision.empty(); }
};

// What a CI machine needs for the user's game.
struct GameNeeds {
  std::string packages;
  std::filesystem::path make_folder;  // from the repository's top; empty if nothing is built
};

// The text of a GitHub Actions workflow.
std::string workflow(const Origin& origin, const GameNeeds& game);

}  // namespace framelock::starter
