#include <algorithm>
#include <map>
#include <nlohmann/json.hpp>

#include "tools/base/file.h"
#include "tools/base/text.h"
#include "tools/inspect/profile/formats.h"
#include "tools/inspect/profile/page_files.h"
#include "tools/inspect/suite/layout.h"
#include "tools/verify/report/explain.h"

namespace framelock::inspect {
namespace {

using Json = nlohmann::json;

constexpr std::size_t most_points = 400'000;  // in all the plots of one build
constexpr std::size_t most_points_in_plot = 3600;

// Each point is the worst of some frames in a row, so that a long replay keeps its peaks.
Json plot_of(const SuiteProfile::Replay& replay, std::size_t points) {
  const std::size_t step = replay.cpu.size() / (points + 1) + 1;
  Json frames = Json::array();
  Json cpu = Json::array();
  for (std::span rest = replay.cpu; !rest.empty();) {
    const std::span some = rest.first(std::min(step, rest.size()));
    const std::uint32_t& peak = *std::ranges::max_element(some);
    frames.push_back(replay.first_frame + (&peak - replay.cpu.data()));
    cpu.push_back(peak);
    rest = rest.subspan(some.size());
  }
  return {{"frames", std::move(frames)}, {"cpu", std::move(cpu)}};
}

// Makes the data of page/data.js.
class ProfilePage {
 public:
  Json data(const SuiteProfile& now, const SuiteProfile* old) && {
    Json page{{"now", build_json(now)}, {"old", old != nullptr ? build_json(*old) : Json()}};
    for (const SuiteProfile::Replay& replay : now.replays) {
      page["replays"].push_back(
          {{"name", printable_path(replay.path)}, {"shellWord", report::shell_word(replay.path)}});
    }
    for (const SuiteProfile::WorstFrame& worst : now.worst_frames) {
      Json cycles = Json::array();
      for (const auto& [name, count] : worst.cycles) cycles.push_back({index_of(name, now), count});
      page["worstFrames"].push_back({{"replay", worst.replay},
                                     {"frame", worst.frame.number},
                                     {"cpu", worst.frame.cpu},
                                     {"cycles", std::move(cycles)}});
    }
    page["functions"] = std::move(functions_);
    return page;
  }

 private:
  Json build_json(const SuiteProfile& profile) {
    Json stacks = Json::array();
    for (const auto& [stack, cycles] : profile.stacks) {
      Json indices = Json::array();
      for (const std::string& name : stack) indices.push_back(index_of(name, profile));
      stacks.push_back({cycles, std::move(indices)});
    }
    Json plots = Json::array();
    const std::size_t points = std::min(most_points / profile.replays.size(), most_points_in_plot);
    for (const SuiteProfile::Replay& replay : profile.replays)
      plots.push_back(plot_of(replay, points));
    return {{"frames", profile.frames},      {"cycles", profile.cycles},
            {"meanCpu", profile.mean_cpu()}, {"worstCpu", profile.worst_cpu()},
            {"stacks", std::move(stacks)},   {"plots", std::move(plots)}};
  }

  std::size_t index_of(const std::string& name, const SuiteProfile& profile) {
    const auto [known, is_new] = indices_.try_emplace(name, functions_.size());
    if (is_new) {
      const auto place = profile.places.find(name);
      functions_.push_back(
          {{"name", printable(name)},
           {"place", place == profile.places.end() ? "" : printable(place->second)}});
    }
    return known->second;
  }

  std::map<std::string, std::size_t> indices_;
  Json functions_ = Json::array();
};

}  // namespace

std::string to_html(const SuiteProfile& now, const SuiteProfile* old, std::string_view options,
                    std::span<const RomSuite::Trouble> troubles) {
  Json data = ProfilePage().data(now, old);
  data["options"] = options;
  return fill_suite_page(
      {embedded::profile_html(), embedded::profile_style(), embedded::profile_script()},
      std::move(data), troubles);
}

}  // namespace framelock::inspect
