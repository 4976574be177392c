#pragma once

#include <filesystem>
#include <string_view>

namespace framelock::cli {

// A kind of file that commands write. An output may have any name, so it is known by its content.
struct OutputKind {
  // `ending` must be the usual one of some kind, such as ".xml".
  static const OutputKind& of(std::string_view ending);

  bool matches(const std::filesystem::path& file) const;

  std::string_view ending;
  std::string_view description;
  bool (*is_held_by)(const std::filesystem::path&);  // an InputError counts as false
};

}  // namespace framelock::cli
