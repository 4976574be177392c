#pragma once

// What is asked of git, which runs as a child. Everything here throws InputError.

#include <cstdint>
#include <filesystem>
#include <map>
#include <memory>
#include <set>
#include <span>
#include <streambuf>
#include <string>
#include <vector>

#include "tools/process/child.h"
#include "tools/process/scratch_folder.h"

namespace framelock::review {

// A file's contents as git keeps them.
struct Blob {
  std::string id;
  std::uintmax_t size = 0;
};

// One commit of a repository that has a work tree. Its paths are from the top of that.
class Revision {
 public:
  // `name` is anything that git takes for a commit, in the repository that holds `folder`.
  Revision(const std::filesystem::path& folder, const std::string& name);

  const std::filesystem::path& top() const { return top_; }
  std::string short_id() const { return id_.substr(0, 7); }

  // Its files at or below these paths.
  std::map<std::filesystem::path, Blob> files(std::span<const std::string> paths) const;

  // Those that the work tree may hold otherwise. No file is read to find out.
  std::set<std::filesystem::path> touched(std::span<const std::string> paths) const;

 private:
  std::vector<std::string> records(std::vector<std::string> words,
                                   std::span<const std::string> paths) const;

  std::filesystem::path top_;
  std::string id_;
};

// The bytes of several blobs in turn, from one `git cat-file` and in constant memory.
class BlobStream final : public std::streambuf {
 public:
  BlobStream(const Revision& revision, std::span<const Blob> blobs);

  // Goes to the next blob, past whatever is left of this one.
  void open_next();

 private:
  int_type underflow() override;
  std::string_view take(std::uintmax_t most);
  std::string take_line();

  process::ScratchFolder scratch_;
  process::Child git_;
  std::vector<char> buffer_;
  std::span<char> unread_;   // of the buffer, past what the reader has been shown
  std::uintmax_t left_ = 0;  // of the blob, likewise
};

}  // namespace framelock::review
