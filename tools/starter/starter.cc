#include "tools/starter/starter.h"

#include <algorithm>
#include <sstream>

#include "tools/formats/file.h"
#include "tools/harness/bless.h"
#include "tools/harness/suite.h"
#include "tools/starter/files.h"
#include "tools/watches/first_game_file.h"

namespace framelock::starter {
namespace fs = std::filesystem;
namespace {

Files split_files(std::string_view joined) {
  Files files;
  std::istringstream texts{std::string(joined)};
  for (std::string name, text; std::getline(texts, name) && std::getline(texts, text, '\0');) {
    files.emplace_back(name, text);
  }
  return files;
}

// GitHub then folds goldens in a diff. A file that is there already only gains the line.
bool fold_goldens(const fs::path& attributes) {
  constexpr std::size_t max_bytes = 1 << 20;
  std::error_code ignored;
  std::string text =
      fs::exists(attributes, ignored) ? formats::read_file(attributes, max_bytes) : "";
  if (text.find("*.golden.csv") != std::string::npos) return false;
  if (!text.empty() && !text.ends_with('\n')) text += '\n';
  formats::write_file(attributes, text + "*.golden.csv linguist-generated\n");
  return true;
}

}  // namespace

Files built_in_files() {
  Files files = split_files(embedded::built_in_starter());
  files.emplace_back(".github/workflows/framelock.yml", embedded::starter_workflow());
  return files;
}

Files core_files() {
  Files files = split_files(embedded::core_starter());
  files.emplace_back("framelock_core.h", embedded::core_header());
  files.emplace_back(".gitignore", "/build/\n");
  return files;
}

Files program_files() { return split_files(embedded::program_starter()); }

Files rom_files(const fs::path& rom, const fs::path& folder) {
  Files files = split_files(embedded::rom_starter());
  files.emplace_back("game.toml", watches::first_game_file(rom, folder / "game.toml"));
  return files;
}

std::vector<fs::path> write(const fs::path& folder, const Files& files) {
  std::vector<fs::path> paths;
  std::vector<fs::path> unblessed;
  for (const auto& [name, text] : files) {
    paths.push_back(folder / name);
    if (name.extension() != ".replay" || text.find("\ntuning ") == std::string::npos) continue;
    unblessed.push_back(paths.back());
    paths.push_back(harness::golden_path(unblessed.back()));
  }
  for (const fs::path& path : paths) {
    if (std::error_code ignored; fs::exists(path, ignored)) {
      throw formats::InputError(path,
                                "already exists, so nothing was written; choose another folder");
    }
  }
  for (const auto& [name, text] : files) formats::write_file(folder / name, text);
  if (fold_goldens(folder / ".gitattributes")) paths.push_back(folder / ".gitattributes");
  machines::Loader loader;
  for (const fs::path& replay : unblessed) {
    harness::Proposal proposal(replay, loader);
    proposal.commit();
    if (proposal.verdict().error) throw formats::InputError(*proposal.verdict().error);
  }
  return paths;
}

}  // namespace framelock::starter
