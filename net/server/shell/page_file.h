#pragma once

#include <string>
#include <string_view>

namespace framelock::server {

struct PageFile {
  std::string name;        // with no folder; `index.html` also answers `/`
  std::string_view bytes;  // which must outlive the server
};

}  // namespace framelock::server
