#include <algorithm>
#include <map>
#include <nlohmann/json.hpp>
#include <tuple>

#include "tools/base/text.h"
#include "tools/inspect/coverage/formats.h"
#include "tools/inspect/coverage/page_files.h"
#include "tools/inspect/suite/layout.h"
#include "tools/verify/report/explain.h"

namespace framelock::inspect {
namespace {

using Json = nlohmann::json;

Json json_of(const Share& share) {
  return {{"run", share.run}, {"all", share.all}, {"percent", share.percent()}};
}

Json json_of(const Coverage::Totals& totals) {
  return {{"lines", json_of(totals.lines)},
          {"branches", json_of(totals.branches)},
          {"functions", json_of(totals.functions)}};
}

// Makes the data of page/data.js.
class CoveragePage {
 public:
  explicit CoveragePage(const Coverage& coverage) : coverage_(coverage) {}

  Json data() && {
    Json plays = Json::array();
    for (const Coverage::Play& play : coverage_.plays) {
      plays.push_back({{"name", play.name()},
                       {"shellWord", report::shell_word(play.path)},
                       {"isReplay", play.kind == Coverage::Play::Kind::replay},
                       {"players", play.player_count}});
    }
    Json files = Json::array();
    for (const auto& [path, file] : coverage_.files) files.push_back(file_json(path, file));
    return {{"totals", json_of(coverage_.totals())},
            {"plays", std::move(plays)},
            {"files", std::move(files)},
            {"visitLists", std::move(lists_)}};
  }

 private:
  static constexpr std::size_t most_visits = 20;  // for each line

  Json file_json(const std::string& path, const Coverage::File& file) {
    const auto [source, why_missing] = file.sources->read_for_report(file.built_name);
    Json text = Json::array();
    for (const std::string& line : source) text.push_back(printable(line));
    Json lines = Json::array();
    for (const auto& [number, line] : file.lines) {
      std::size_t ways_run = 0;
      for (const auto& [has_jumped, has_gone_on] : line.branches)
        ways_run += (has_jumped ? 1 : 0) + (has_gone_on ? 1 : 0);
      lines.push_back({number, list_of(line.visits), ways_run, 2 * line.branches.size()});
    }
    Json functions = Json::array();
    for (const auto& [line, function] : file.functions) {
      functions.push_back({{"name", printable(function.name)},
                           {"line", line},
                           {"isRun", !function.visits.empty()}});
    }
    return {{"path", printable(path)},   {"totals", json_of(coverage_.totals(file))},
            {"text", std::move(text)},   {"whyMissing", why_missing},
            {"lines", std::move(lines)}, {"functions", std::move(functions)}};
  }

  // Lines that run together share one list. It keeps the replays that get there soonest.
  std::size_t list_of(const std::vector<Coverage::Visit>& visits) {
    const auto [known, is_new] = list_indices_.try_emplace(visits, lists_.size());
    if (!is_new) return known->second;
    std::vector<Coverage::Visit> soonest = visits;
    std::ranges::stable_sort(soonest, {}, [&](const Coverage::Visit& visit) {
      return std::tuple(!coverage_.has_replay({&visit, 1}), visit.frame == 0, visit.frame);
    });
    soonest.resize(std::min(soonest.size(), most_visits));
    Json shown = Json::array();
    for (const auto& [play, frame, seat] : soonest) shown.push_back({play, frame, seat + 1});
    const auto is_replay = [&](const auto& visit) { return coverage_.has_replay({&visit, 1}); };
    lists_.push_back({{"count", visits.size()},
                      {"replays", std::ranges::count_if(visits, is_replay)},
                      {"soonest", std::move(shown)}});
    return known->second;
  }

  const Coverage& coverage_;
  std::map<std::vector<Coverage::Visit>, std::size_t> list_indices_;
  Json lists_ = Json::array();
};

}  // namespace

std::string to_html(const Coverage& coverage, std::string_view options) {
  Json data = CoveragePage(coverage).data();
  data["options"] = options;
  return fill_suite_page(
      {embedded::coverage_html(), embedded::coverage_style(), embedded::coverage_script()},
      std::move(data), coverage.troubles);
}

}  // namespace framelock::inspect
