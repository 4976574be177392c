#include "tools/play/web/page_files.h"

#include "tools/base/text.h"
#include "tools/play/web/page_bytes.h"

namespace framelock::web {

std::vector<PageFile> page_files() {
  std::vector<PageFile> files;
  for (std::string_view rest = embedded::page_bytes(); !rest.empty();) {
    std::string_view line = rest.substr(0, rest.find('\n'));
    rest.remove_prefix(line.size() + 1);
    const auto size = static_cast<std::size_t>(parse_integer(take_word(line)).value());
    files.push_back({std::string(trim(line)), rest.substr(0, size)});
    rest.remove_prefix(size);
  }
  return files;
}

}  // namespace framelock::web
