#pragma once

#include <cstddef>
#include <filesystem>
#include <map>
#include <mutex>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "tools/base/process/scratch_folder.h"
#include "tools/verify/review/git.h"

namespace framelock::review {

// A file as it was at the base.
struct OldFile {
  std::filesystem::path path;        // in the work tree, with its links followed as they were
  const Revision* source = nullptr;  // null if the file at `path` can be read in its place

  // Whether the file at `today` is known to be the same.
  bool is_still(const std::filesystem::path& today) const;
};

// A suite as it was at a git revision, with its submodules. Its paths are as the user would give
// them. Everything here throws InputError, and any thread may use it.
class BaseRevision {
 public:
  // `paths` are files and folders in one repository.
  BaseRevision(std::span<const std::filesystem::path> paths, const std::string& revision);

  const Revision& revision() const { return revision_; }

  // Empty if there was no such file.
  std::optional<OldFile> find(const std::filesystem::path& path) const;

  // The tests that it had, and the work tree has not.
  struct Absent {
    std::vector<std::filesystem::path> gone;
    std::size_t left_out = 0;  // by a sparse checkout
  };
  Absent absent() const;

 private:
  // The first file or link on the way to a path, and what is left of the path beyond it.
  struct Stop {
    const Revision* revision;
    std::string name;
    std::filesystem::path rest;
  };

  std::optional<Stop> first_stop(const Revision& revision, const std::filesystem::path& path) const;
  const Revision* submodule(const Revision& parent, const std::string& name) const;
  void find_absent(const Revision& revision, const std::filesystem::path& folder,
                   std::map<std::filesystem::path, bool>& is_gone) const;

  std::vector<std::filesystem::path> folders_;
  Revision revision_;
  mutable std::mutex mutex_;
  mutable std::map<std::filesystem::path, Revision> submodules_;
};

// Puts old files on the disk for as long as it lasts, with one git for each repository.
class Checkout {
 public:
  explicit Checkout(std::span<const std::optional<OldFile>> files);

  std::filesystem::path path_of(const OldFile& file) const;

 private:
  std::optional<process::ScratchFolder> scratch_;
};

}  // namespace framelock::review
