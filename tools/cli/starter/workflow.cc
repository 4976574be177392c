#include "tools/cli/starter/workflow.h"

#include <fmt/core.h>

#include <nlohmann/json.hpp>
#include <sstream>

#include "tools/base/error.h"
#include "tools/cli/starter/files.h"

namespace framelock::starter {
namespace {

constexpr std::string_view build_step = R"yaml(      - name: Build the game
        working-directory: {}
        run: make -j"$(nproc)"
)yaml";

// A JSON string is a YAML one. Actions looks for its expressions even there, and has no escape.
std::string yaml_string(const std::string& text) {
  if (text.find("${{") != std::string::npos) {
    throw InputError("a workflow cannot name " + text + ", as GitHub would evaluate it");
  }
  return nlohmann::json(text).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

}  // namespace

Origin Origin::of_this_build() {
  Origin origin;
  std::istringstream lines{std::string(embedded::origin())};
  std::getline(lines, origin.url);
  std::getline(lines, origin.revision);
  return origin;
}

std::string workflow(const Origin& origin, const GameNeeds& game) {
  std::string text(embedded::starter_workflow());
  const auto fill = [&](std::string_view blank, const std::string& value) {
    text.replace(text.find(blank), blank.size(), value);
  };
  // From the end, so that no value is searched for a blank.
  fill("@BUILD@",
       game.make_folder.empty() ? "" : fmt::format(build_step, yaml_string(game.make_folder)));
  fill("@PACKAGES@", yaml_string(game.packages));
  fill("@REVISION@", yaml_string(origin.revision));
  fill("@URL@", yaml_string(origin.url));
  return text;
}

}  // namespace framelock::starter
