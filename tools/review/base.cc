#include "tools/review/base.h"

#include <algorithm>

#include "tools/formats/error.h"
#include "tools/formats/file.h"
#include "tools/formats/kinds.h"
#include "tools/harness/suite.h"

namespace framelock::review {
namespace fs = std::filesystem;
namespace {

bool is_folder(const fs::path& path) {
  std::error_code ignored;
  return fs::is_directory(path, ignored);
}

fs::path folder_of(const fs::path& path) {
  if (is_folder(path)) return path;
  formats::open_file(path);
  return path.has_parent_path() ? path.parent_path() : ".";
}

// A path that leads out of its folder starts with a dot too.
bool is_hidden(const fs::path& relative) {
  return std::ranges::any_of(relative, [](auto& part) { return part.string().starts_with('.'); });
}

}  // namespace

Base::Base(std::span<const fs::path> paths, const std::string& revision)
    : revision_(folder_of(paths.front()), revision) {
  std::set<std::string> places;
  for (const fs::path& path : paths) {
    const fs::path place = fs::canonical(folder_of(path)).lexically_relative(revision_.top());
    if (*place.begin() == "..") {
      throw formats::InputError(path, "is outside the git repository at " +
                                          revision_.top().string() + "; review each by itself");
    }
    places.insert(place);
    if (is_folder(path)) folders_.push_back(path);
  }
  const std::vector listed(places.begin(), places.end());
  files_ = revision_.files(listed);
  touched_ = revision_.touched(listed);
}

// The file itself may be a link, whose golden lies beside the link.
fs::path Base::from_top(const fs::path& path) const {
  const fs::path folder = fs::weakly_canonical(fs::absolute(path).parent_path());
  return (folder / path.filename()).lexically_relative(revision_.top());
}

std::optional<Base::Golden> Base::golden_of(const fs::path& replay) const {
  const fs::path path = harness::golden_path(replay);
  const auto found = files_.find(from_top(path));
  if (found == files_.end()) return std::nullopt;
  const auto& [name, blob] = *found;
  std::error_code ignored;
  return {{blob, !touched_.contains(name) && fs::file_size(path, ignored) == blob.size}};
}

std::vector<fs::path> Base::gone() const {
  std::set<fs::path> paths;
  for (const fs::path& folder : folders_) {
    const fs::path place = fs::canonical(folder);
    for (const auto& [name, blob] : files_) {
      // A set-up has no golden, and is no test.
      const bool was_test = formats::replay_files.has(name)
                                ? files_.contains(harness::golden_path(name))
                                : formats::match_files.has(name) || formats::check_files.has(name);
      if (std::error_code ignored; !was_test || fs::exists(revision_.top() / name, ignored))
        continue;
      const fs::path within = (revision_.top() / name).lexically_relative(place);
      if (!is_hidden(within)) paths.insert((folder / within).lexically_normal());
    }
  }
  return {paths.begin(), paths.end()};
}

}  // namespace framelock::review
