#pragma once

#include <filesystem>
#include <span>
#include <string_view>
#include <vector>

namespace framelock::fuzz {

// Feeds bytes to one parser, and uses what it accepts. Refusing them throws InputError; any other
// way out but returning is a fault.
struct Target {
  std::string_view name;
  void (*feed)(std::string_view bytes);

  // Whether it took the bytes without an error.
  bool accepts(std::string_view bytes) const;

  // Sound inputs to start from, and inputs that once broke it: the files that end in its name.
  std::vector<std::filesystem::path> seeds() const;
  std::vector<std::filesystem::path> finds() const;
};

std::span<const Target> file_targets();
std::span<const Target> link_targets();
std::span<const Target> secure_targets();
std::span<const Target> web_targets();
Target gdb_target();
std::vector<Target> all_targets();

}  // namespace framelock::fuzz
