#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace framelock::machines {

// What a user's shared library says of itself before it is loaded.
struct LibraryFile {
  // Throws InputError.
  explicit LibraryFile(std::filesystem::path file);

  std::filesystem::path path;
  std::string digest;

  // A snapshot holds all of its state, since it uses nothing of other libraries that keeps state,
  // such as the heap.
  bool is_self_contained = false;
  bool uses_rand = false;

  // These sanitizer libraries must be loaded before any other, since it was built for them.
  std::vector<std::string> sanitizers;
};

}  // namespace framelock::machines
