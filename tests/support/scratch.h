#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace framelock::testing {

// A folder that lasts as long as this object.
class Scratch {
 public:
  Scratch();
  ~Scratch();
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;

  const std::filesystem::path& path() const { return path_; }
  std::filesystem::path operator/(std::string_view name) const { return path_ / name; }

  std::filesystem::path write(std::string_view name, std::string_view bytes) const;
  std::string read(std::string_view name) const;

 private:
  std::filesystem::path path_;
};

// With every `from` replaced. It throws if there is none, so a test cannot edit in vain.
std::string replaced(std::string_view text, std::string_view from, std::string_view to);

}  // namespace framelock::testing
