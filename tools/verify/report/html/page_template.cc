#include "tools/verify/report/html/page_template.h"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "tools/verify/report/page_files.h"

namespace framelock::report {
namespace {

// With no `<`, nothing in it can end the script element that holds it.
std::string script_safe(const nlohmann::json& json) {
  std::string safe;
  for (const char c : json.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace)) {
    safe += c == '<' ? std::string_view("\\u003c") : std::string_view(&c, 1);
  }
  return safe;
}

}  // namespace

// It is filled in one pass, so that users' text is never searched for a placeholder.
std::string fill_page(const PageTemplate& page, const nlohmann::json& data) {
  return fmt::format(fmt::runtime(page.html),
                     fmt::arg("style", std::string(embedded::base_style()).append(page.style)),
                     fmt::arg("data", script_safe(data)),
                     fmt::arg("script", std::string(embedded::dom_script()).append(page.script)));
}

}  // namespace framelock::report
