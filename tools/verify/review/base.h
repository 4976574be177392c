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

// Locates a file as it was at the base.
struct OldFile {
  std::filesystem::path path;        // in the work tree, with its links followed as they were
  const Revision* source = nullptr;  // null if the file at `path` can be read in its place

  // Returns whether the file at `today` is known to be the same.
  bool is_still(const std::filesystem::path& today) const;
};

// Reads a suite as it was at a git revision, with its submodules. Paths are as the user would give
// them. Everything here throws InputError, and any thread may use it.
class BaseRevision {
 public:
  // `paths` are files and folders in one repository.
  BaseRevision(std::span<const std::filesystem::path> paths, const std::string& revision);

  const Revision& revision() const { return revision_; }

  // Returns nothing if there was no such file.
  std::optional<OldFile> find(const std::filesystem::path& path) const;

  // Lists the tests that the revision had and the work tree lacks.
  struct Absent {
    std::vector<std::filesystem::path> gone;
    std::size_t left_out = 0;  // by a sparse checkout
  };
  Absent absent() const;

 private:
  // Holds the first file or link on the way to a path, and the rest of the path beyond it.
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

// Keeps old files on the disk while it lives. It checks out each repository's files in one go.
class Checkout {
 public:
  explicit Checkout(std::span<const std::optional<OldFile>> files);

  std::filesystem::path path_of(const OldFile& file) const;

 private:
  std::optional<process::ScratchFolder> scratch_;
};

}  // namespace framelock::review
