#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "tools/review/git.h"

namespace framelock::review {

// A suite as it was at a git revision. Its paths are as the user would give them.
class Base {
 public:
  // `paths` are files and folders in one repository. Throws InputError.
  Base(std::span<const std::filesystem::path> paths, const std::string& revision);

  const Revision& revision() const { return revision_; }

  bool has(const std::filesystem::path& path) const { return files_.contains(from_top(path)); }

  struct Golden {
    Blob blob;
    bool is_in_work_tree = false;  // as it was, and a file is quicker to read than git
  };

  // Empty if the replay had none.
  std::optional<Golden> golden_of(const std::filesystem::path& replay) const;

  // The tests that it had, and the work tree has not.
  std::vector<std::filesystem::path> gone() const;

 private:
  std::filesystem::path from_top(const std::filesystem::path& path) const;

  std::vector<std::filesystem::path> folders_;
  Revision revision_;
  std::map<std::filesystem::path, Blob> files_;
  std::set<std::filesystem::path> touched_;
};

}  // namespace framelock::review
