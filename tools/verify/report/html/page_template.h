#pragma once

#include <nlohmann/json_fwd.hpp>
#include <string>
#include <string_view>

namespace framelock::report {

struct PageTemplate {
  std::string_view html;  // with the blanks {style}, {data} and {script}
  std::string_view style;
  std::string_view script;
};

// Returns a page that needs no other file. It starts with page/base.css and page/dom.js.
std::string fill_page(const PageTemplate& page, const nlohmann::json& data);

}  // namespace framelock::report
