#pragma once

#include <cstddef>
#include <filesystem>
#include <memory>
#include <mutex>
#include <span>
#include <string>
#include <vector>

#include "sim/core/framelock_core.h"
#include "tools/machines/core/library_image.h"

namespace framelock::machines {

// A user's shared library, loaded apart from every other copy of it, so it has its own globals.
class LibraryCopy {
 public:
  // Throws InputError.
  explicit LibraryCopy(const LibraryImage& image);

  const FramelockCore& core() const { return *core_; }
  std::span<const std::byte> memory() const { return memory_; }

  // Its globals, to compare with an earlier copy of them.
  std::vector<std::byte> globals() const;
  bool has_globals(std::span<const std::byte> earlier) const;
  bool is_untouched() const { return has_globals(pristine_); }

 private:
  struct Unload {
    void operator()(void* handle) const;
  };

  void find_segments(const LibraryImage& image);
  void run_constructors(const LibraryImage& image);

  std::unique_ptr<void, Unload> handle_;
  const FramelockCore* core_ = nullptr;
  std::span<const std::byte> memory_;
  std::vector<std::span<const std::byte>> writable_;
  std::vector<std::byte> pristine_;
};

// Lends each machine a copy whose globals are as new. So a core that has some is safe on many
// threads, and no replay's result depends on which went before it.
class Library {
 public:
  // Throws InputError.
  explicit Library(std::filesystem::path path);

  const std::filesystem::path& path() const { return image_.path; }
  const std::string& digest() const { return image_.digest; }

  // That of a copy which is never run.
  const FramelockCore& core() const { return first_.core(); }

  std::unique_ptr<LibraryCopy> borrow();
  void give_back(std::unique_ptr<LibraryCopy> copy);

 private:
  LibraryImage image_;
  LibraryCopy first_;
  std::mutex mutex_;
  std::vector<std::unique_ptr<LibraryCopy>> spare_;
};

}  // namespace framelock::machines
