#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace framelock::web {

struct PageFile {
  std::string name;
  std::string_view bytes;
};

// Returns the page's files, which are built into the program. A site also needs a site.json.
std::vector<PageFile> page_files();

}  // namespace framelock::web
