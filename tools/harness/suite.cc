#include "tools/harness/suite.h"

#include <fmt/core.h>

#include <set>

#include "tools/formats/error.h"
#include "tools/formats/file.h"
#include "tools/formats/text.h"
#include "tools/harness/setups.h"

namespace framelock::harness {
namespace fs = std::filesystem;
using formats::InputError;

namespace {

constexpr std::string_view golden_ending = ".golden.csv";

// Such as `a/./b/` to `a/b/`. A `..` stays, because it may follow a link.
fs::path without_dots(const fs::path& path) {
  fs::path plain;
  for (const fs::path& part : path) {
    if (part != ".") plain /= part;
  }
  return plain;
}

void search(const fs::path& folder, std::set<fs::path>& replays, std::set<fs::path>& goldens) {
  std::error_code error;
  for (fs::directory_iterator entry(folder, error), end; entry != end; entry.increment(error)) {
    const fs::path& path = entry->path();
    if (path.filename().string().starts_with('.')) continue;
    if (std::error_code ignored; entry->is_directory(ignored)) {
      // Links to folders may lead in circles, or into a build's output.
      if (!entry->is_symlink(ignored)) search(path, replays, goldens);
    } else if (formats::has_ending(path, ".replay") || formats::has_ending(path, ".match")) {
      replays.insert(without_dots(path));
    } else if (formats::has_ending(path, golden_ending)) {
      goldens.insert(without_dots(path));
    }
  }
  // Loading it reports why it cannot be read.
  if (error) replays.insert(folder);
}

}  // namespace

fs::path golden_path(const fs::path& replay) {
  return fs::path(replay).replace_extension(golden_ending);
}

Suite find_suite(std::span<const fs::path> paths) {
  std::set<fs::path> replays;
  std::set<fs::path> goldens;
  for (const fs::path& path : paths) {
    if (std::error_code ignored; fs::is_directory(path, ignored)) {
      search(path, replays, goldens);
    } else {
      replays.insert(without_dots(path));
    }
  }
  remove_setups(replays);
  if (replays.empty())
    throw InputError(paths.front(), "holds no .replay or .match file, set-ups aside");
  for (const fs::path& replay : replays) goldens.erase(golden_path(replay));
  return {{replays.begin(), replays.end()}, {goldens.begin(), goldens.end()}};
}

Shard Shard::parse(std::string_view text) {
  const auto parts = formats::split(text, '/');
  const auto number = formats::parse_integer(parts.front());
  const auto count = formats::parse_integer(parts.back());
  if (parts.size() != 2 || !number || !count || *count < 1 || *number < 0 || *number > *count) {
    throw InputError(
        fmt::format("a shard is I/N with I from 1 to N, not {}", formats::quote(text)));
  }
  return {static_cast<std::size_t>(*number == 0 ? *count : *number),
          static_cast<std::size_t>(*count)};
}

Suite Shard::select(const Suite& whole) const {
  Suite part;
  for (std::size_t i = 0; i < whole.replays.size(); ++i) {
    if (i % count == number - 1) part.replays.push_back(whole.replays[i]);
  }
  if (number == 1) part.orphans = whole.orphans;
  return part;
}

}  // namespace framelock::harness
