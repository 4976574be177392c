#include "tools/cli/starter/starter.h"

#include <algorithm>
#include <sstream>

#include "tools/base/file.h"
#include "tools/cli/starter/files.h"
#include "tools/cli/starter/workflow.h"
#include "tools/inspect/first_game_file.h"
#include "tools/verify/bless.h"
#include "tools/verify/suite.h"

namespace framelock::starter {
namespace fs = std::filesystem;
namespace {

// Enough for a Makefile that needs no devkitARM.
constexpr const char* rom_packages =
    "gcc-arm-none-eabi libdw1 libnewlib-arm-none-eabi libstdc++-arm-none-eabi-newlib "
    "make python3";

Files starter_files(std::string_view joined, const GameNeeds& game) {
  Files files;
  std::istringstream texts{std::string(joined)};
  for (std::string name, text; std::getline(texts, name) && std::getline(texts, text, '\0');) {
    files.emplace_back(name, text);
  }
  files.emplace_back(workflow_path, workflow(Origin::of_this_build(), game));
  return files;
}

// The folder, or the nearest above it, that holds the name. Empty if none does.
fs::path nearest_holder(std::string_view name, const fs::path& folder) {
  std::error_code ignored;
  for (fs::path here = fs::weakly_canonical(fs::absolute(folder)); here.has_relative_path();
       here = here.parent_path()) {
    if (fs::exists(here / name, ignored)) return here;
  }
  return {};
}

fs::path from_top(const fs::path& folder) {
  return fs::relative(fs::absolute(folder), repository_top(folder));
}

// GitHub then folds goldens in a diff. A file that is there already only gains the line.
bool fold_goldens(const fs::path& attributes) {
  constexpr std::size_t max_bytes = 1 << 20;
  std::error_code ignored;
  std::string text = fs::exists(attributes, ignored) ? read_file(attributes, max_bytes) : "";
  if (text.find("*.golden.csv") != std::string::npos) return false;
  if (!text.empty() && !text.ends_with('\n')) text += '\n';
  write_file(attributes, text + "*.golden.csv linguist-generated\n");
  return true;
}

}  // namespace

Files built_in_files() { return starter_files(embedded::built_in_starter(), {}); }

Files core_files(const fs::path& folder) {
  Files files = starter_files(embedded::core_starter(), {"gcc libc6-dev make", from_top(folder)});
  files.emplace_back("framelock_core.h", embedded::core_header());
  files.emplace_back(".gitignore", "/build/\n");
  return files;
}

Files program_files() { return starter_files(embedded::program_starter(), {"python3"}); }

Files rom_files(const fs::path& rom, const fs::path& folder) {
  const fs::path project = nearest_holder("Makefile", fs::absolute(rom).parent_path());
  const fs::path make_folder = project.empty() ? project : from_top(project);
  Files files = starter_files(embedded::rom_starter(), {rom_packages, make_folder});
  files.emplace_back("game.toml", inspect::first_game_file(rom, folder / "game.toml"));
  return files;
}

fs::path repository_top(const fs::path& folder) {
  const fs::path top = nearest_holder(".git", folder);
  return top.empty() ? fs::weakly_canonical(fs::absolute(folder)) : top;
}

std::vector<fs::path> write(const fs::path& folder, const Files& files) {
  std::vector<fs::path> paths;
  std::vector<fs::path> unblessed;
  for (const auto& [name, text] : files) {
    paths.push_back(folder / name);
    if (name.extension() != ".replay" || text.find("\ntuning ") == std::string::npos) continue;
    unblessed.push_back(paths.back());
    paths.push_back(verify::golden_path(unblessed.back()));
  }
  for (const fs::path& path : paths) {
    if (std::error_code ignored; fs::exists(path, ignored)) {
      throw InputError(path, "already exists, so nothing was written; choose another folder");
    }
  }
  for (const auto& [name, text] : files) write_file(folder / name, text);
  if (fold_goldens(folder / ".gitattributes")) paths.push_back(folder / ".gitattributes");
  machines::Loader loader;
  for (const fs::path& replay : unblessed) {
    verify::Proposal proposal(replay, loader);
    proposal.commit();
    if (proposal.verdict().error) throw InputError(*proposal.verdict().error);
  }
  return paths;
}

}  // namespace framelock::starter
