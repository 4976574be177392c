#pragma once

#include <cstddef>
#include <filesystem>
#include <stdexcept>
#include <string>
#include <string_view>

namespace framelock {

// Reports bad usage, or a file that cannot be read or written. It ends a command with exit code 2.
// Its text is safe to print, whatever users' text went into it.
class InputError : public std::runtime_error {
 public:
  explicit InputError(std::string_view what);
  InputError(const std::filesystem::path& file, std::string_view what);
  InputError(const std::filesystem::path& file, std::size_t line, std::string_view what);
  // Wraps an error that arose from following that line, for example into another file.
  InputError(const std::filesystem::path& file, std::size_t line, const InputError& cause);

  // These return an empty path and 0 if the error has no file or line.
  const std::filesystem::path& file() const { return file_; }
  std::size_t line() const { return line_; }

  // The root is the original mistake, which is the same for every file that leads to it.
  struct Root {
    std::filesystem::path file;
    std::size_t line = 0;
    std::string reason;
  };
  const Root& root() const { return root_; }

 private:
  std::filesystem::path file_;
  std::size_t line_ = 0;
  Root root_;
};

// Runs `action`, and adds this file and line to any InputError that has no line.
template <class Action>
decltype(auto) at_line(const std::filesystem::path& file, std::size_t line, Action&& action) {
  try {
    return action();
  } catch (const InputError& error) {
    if (error.line() != 0) throw;
    throw InputError(file, line, error);
  }
}

// Throws unless `text` is a version of `format` from 1 to `newest`.
void check_version(std::string_view format, std::string_view text, int newest);

}  // namespace framelock
