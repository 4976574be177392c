#include "tools/machines/levels/built_in.h"

#include <algorithm>
#include <sstream>
#include <string>
#include <vector>

#include "tools/machines/level_texts.h"

namespace framelock::levels {

constexpr std::string_view gentlest = "meadow";

std::span<const formats::LevelFile> built_in() {
  static const auto all = [] {
    std::vector<formats::LevelFile> parsed;
    std::istringstream texts{std::string(embedded::level_texts())};
    for (std::string name, text; std::getline(texts, name) && std::getline(texts, text, '\0');) {
      std::istringstream stream(text);
      parsed.push_back(formats::parse_level(stream, name));
    }
    std::stable_partition(parsed.begin(), parsed.end(),
                          [](auto& level) { return level.path == gentlest; });
    return parsed;
  }();
  return all;
}

const formats::LevelFile* built_in_named(std::string_view name) {
  const auto all = built_in();
  const auto found = std::ranges::find_if(all, [&](auto& level) { return level.path == name; });
  return found == all.end() ? nullptr : &*found;
}

}  // namespace framelock::levels
