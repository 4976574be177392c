#include "tools/cli/starter/starter.h"

#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <sstream>

#include "tools/base/error.h"
#include "tools/base/file.h"
#include "tools/cli/starter/files.h"
#include "tools/verify/bless.h"
#include "tools/verify/suite.h"

namespace framelock::starter {
namespace fs = std::filesystem;
namespace {

// These packages are enough for a Makefile that needs no devkitARM.
constexpr const char* rom_packages =
    "gcc-arm-none-eabi libdw1 libnewlib-arm-none-eabi libstdc++-arm-none-eabi-newlib "
    "make python3";

// The git repository and commit that this program was built from. An unknown one is empty.
struct Origin {
  Origin() {
    std::istringstream lines{std::string(embedded::origin())};
    std::getline(lines, url);
    std::getline(lines, revision);
  }

  std::string url;
  std::string revision;
};

// Lists what a CI machine needs for the user's game.
struct GameNeeds {
  std::string packages;
  std::filesystem::path make_folder;  // from the repository's top; empty if nothing is built
  bool has_rom = false;
};

constexpr std::string_view build_step = R"yaml(      - name: Build the game
        working-directory: {}
        run: make -j"$(nproc)"
)yaml";

constexpr std::string_view coverage_step =
    R"yaml(      # This never fails the run, so a ROM that has no line table only lacks the summary.
      - name: Summarise coverage
        if: ${{ !cancelled() }}
        run: |
          /opt/framelock/bin/framelock coverage . --markdown coverage.md --report coverage.html || true
          [[ ! -f coverage.md ]] || cat coverage.md >>"$GITHUB_STEP_SUMMARY"
)yaml";

// A JSON string is valid YAML. Actions evaluates its expressions even there, and has no escape.
std::string yaml_string(const std::string& text) {
  if (text.find("${{") != std::string::npos) {
    throw InputError("a workflow cannot name " + text + ", as GitHub would evaluate it");
  }
  return nlohmann::json(text).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

// Returns the text of a GitHub Actions workflow.
std::string workflow(const GameNeeds& game) {
  const Origin origin;
  std::string text(embedded::starter_workflow());
  const auto fill = [&](std::string_view blank, const std::string& value) {
    text.replace(text.find(blank), blank.size(), value);
  };
  // The blanks are filled last to first, so that no inserted value is searched for a blank.
  fill("@COVERAGE@", std::string(game.has_rom ? coverage_step : ""));
  fill("@BUILD@",
       game.make_folder.empty() ? "" : fmt::format(build_step, yaml_string(game.make_folder)));
  fill("@PACKAGES@", yaml_string(game.packages));
  fill("@REVISION@", yaml_string(origin.revision));
  fill("@URL@", yaml_string(origin.url));
  return text;
}

Files starter_files(std::string_view joined, const GameNeeds& game) {
  Files files;
  std::istringstream texts{std::string(joined)};
  for (std::string name, text; std::getline(texts, name) && std::getline(texts, text, '\0');) {
    files.emplace_back(name, text);
  }
  files.emplace_back(workflow_path, workflow(game));
  return files;
}

// Returns the folder, or its nearest ancestor, that holds `name`. Returns "" if none does.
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

// Adds the line that makes GitHub fold goldens in a diff. Returns false if it is there already.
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

Files rom_files(const fs::path& rom, std::string game_file) {
  const fs::path project = nearest_holder("Makefile", fs::absolute(rom).parent_path());
  const fs::path make_folder = project.empty() ? project : from_top(project);
  Files files =
      starter_files(embedded::rom_starter(), {rom_packages, make_folder, /*has_rom=*/true});
  files.emplace_back("game.toml", std::move(game_file));
  return files;
}

bool can_ci_fetch_this_build() {
  const Origin origin;
  return origin.url.starts_with("https://") && !origin.revision.empty();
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
    verify::PendingGolden pending(replay, loader);
    pending.commit();
    if (pending.verdict().error) throw InputError(*pending.verdict().error);
  }
  return paths;
}

}  // namespace framelock::starter
