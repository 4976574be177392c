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

  // Whatever it uses of other libraries keeps nothing from one call to the next, as the heap does.
  // So a snapshot holds all of its state.
  bool is_self_contained = false;
  bool uses_rand = false;

  // The sanitizers' libraries that it was built for, which must be loaded before any other.
  std::vector<std::string> sanitizers;
};

}  // namespace framelock::machines
