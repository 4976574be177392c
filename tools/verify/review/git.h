#pragma once

// These run git as a child process. Everything here throws InputError.

#include <cstdint>
#include <filesystem>
#include <map>
#include <optional>
#include <span>
#include <string>

namespace framelock::review {

// Returns the top of the work tree that holds `folder`.
std::filesystem::path top_of(const std::filesystem::path& folder);

// Returns the top of the work tree that has this one as a submodule, or an empty path.
std::filesystem::path superproject_of(const std::filesystem::path& top);

// Returns the id of the commit that git takes `name` for, if the repository has it.
std::optional<std::string> find_commit(const std::filesystem::path& top, const std::string& name);

bool is_shallow(const std::filesystem::path& top);

// Reads one commit of a repository that has a work tree. Names are paths from the top of that tree.
class Revision {
 public:
  struct Entry {
    enum class Kind : std::uint8_t { file, link, submodule };
    // Says what git knows of the work tree's copy. No file is read to find out.
    enum class Today : std::uint8_t { unknown, same, left_out };

    Kind kind = Kind::file;
    std::string id;
    Today today = Today::unknown;
  };
  using Entries = std::map<std::string, Entry, std::less<>>;

  Revision(std::filesystem::path top, std::string id);

  const std::filesystem::path& top() const { return top_; }
  std::string short_id() const { return id_.substr(0, 7); }
  const Entries& entries() const { return entries_; }

  std::filesystem::path target_of_link(const std::string& name) const;

  // Writes these files below `folder` as a checkout would, through Git LFS and any other filter.
  // Any thread may call it.
  void check_out(std::span<const std::string> names, const std::filesystem::path& folder) const;

 private:
  void read_work_tree();

  std::filesystem::path top_;
  std::string id_;
  Entries entries_;
  bool has_same_attributes_ = true;
};

}  // namespace framelock::review
