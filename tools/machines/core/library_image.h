#pragma once

#include <cstddef>
#include <filesystem>
#include <string>
#include <vector>

namespace framelock::machines {

// The bytes of a user's shared library, made safe to hand to the system's loader.
struct LibraryImage {
  // Throws InputError.
  explicit LibraryImage(std::filesystem::path file);

  std::filesystem::path path;
  std::string bytes;
  std::string digest;  // of the file as it is

  struct Segment {
    std::size_t offset = 0;  // from the start of its memory
    std::size_t size = 0;
    bool is_writable = false;
  };
  std::vector<Segment> segments;  // in rising order

  // The table of its constructors, from the start of its memory. The loader is told that there are
  // none, because a crash inside the loader cannot be survived.
  std::size_t constructors_offset = 0;
  std::size_t constructor_count = 0;

 private:
  void take_constructors(std::size_t dynamic_offset, std::size_t dynamic_size);
};

}  // namespace framelock::machines
