#include "tests/support/scratch.h"

#include <cstdlib>
#include <limits>
#include <stdexcept>

#include "tools/base/file.h"

namespace framelock::testing {
namespace fs = std::filesystem;

Scratch::Scratch() {
  std::string pattern = fs::temp_directory_path() / "framelock-XXXXXX";
  if (mkdtemp(pattern.data()) == nullptr) throw std::runtime_error("cannot make " + pattern);
  path_ = pattern;
}

Scratch::~Scratch() {
  std::error_code ignored;
  fs::remove_all(path_, ignored);
}

fs::path Scratch::write(std::string_view name, std::string_view bytes) const {
  write_file(path_ / name, bytes);
  return path_ / name;
}

std::string Scratch::read(std::string_view name) const {
  return read_file(path_ / name, std::numeric_limits<std::size_t>::max());
}

std::string replaced(std::string_view text, std::string_view from, std::string_view to) {
  std::size_t at = text.find(from);
  if (at == std::string_view::npos) throw std::logic_error("there is no " + std::string(from));
  std::string result;
  for (; at != std::string_view::npos; at = text.find(from)) {
    result.append(text.substr(0, at)).append(to);
    text.remove_prefix(at + from.size());
  }
  return result.append(text);
}

}  // namespace framelock::testing
