#include "tools/base/error.h"

#include <fmt/core.h>

#include "tools/base/text.h"

namespace framelock {

InputError::InputError(std::string_view what)
    : std::runtime_error(printable(what)), root_{{}, 0, std::string(what)} {}

InputError::InputError(const std::filesystem::path& file, std::string_view what)
    : InputError(file, 0, what) {}

InputError::InputError(const std::filesystem::path& file, std::size_t line, std::string_view what)
    : std::runtime_error(printable(line == 0
                                       ? fmt::format("{}: {}", file.string(), what)
                                       : fmt::format("{}:{}: {}", file.string(), line, what))),
      file_(file),
      line_(line),
      root_{file, line, std::string(what)} {}

InputError::InputError(const std::filesystem::path& file, std::size_t line, const InputError& cause)
    : InputError(file, line, cause.what()) {
  if (!cause.root_.file.empty()) root_ = cause.root_;
}

void check_version(std::string_view format, std::string_view text, int newest) {
  const auto version = parse_integer(text);
  if (!version || *version < 1) throw InputError(fmt::format("{} is not a version", quote(text)));
  if (*version > newest) {
    throw InputError(
        fmt::format("this {} is version {}, and this framelock reads up to {}; upgrade it", format,
                    *version, newest));
  }
}

}  // namespace framelock
