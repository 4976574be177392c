#include "tools/report/html/report.h"

#include <fmt/core.h>

#include <algorithm>
#include <tuple>
#include <vector>

#include "sim/pad.h"
#include "tools/formats/column.h"
#include "tools/formats/text.h"
#include "tools/harness/parallel.h"
#include "tools/report/explain.h"
#include "tools/report/html/entry.h"
#include "tools/report/html/page_files.h"
#include "tools/workbench/feel/describe.h"

namespace framelock::report {
using Json = nlohmann::json;
namespace {

Json describe_columns() {
  constexpr std::array kinds{"count", "length", "buttons", "choice"};
  Json columns = Json::array();
  for (const sim::Field& field : sim::player_fields) {
    const auto names = field.kind == sim::Field::Kind::buttons ? sim::button_names : field.choices;
    columns.push_back({{"name", field.name},
                       {"kind", kinds[static_cast<std::size_t>(field.kind)]},
                       {"names", std::vector(names.begin(), names.end())}});
  }
  return columns;
}

Json json_of(const workbench::FeelRow& row) {
  return {
      {"name", row.name}, {"before", row.values[0]}, {"now", row.values[1]}, {"unit", row.unit}};
}

Json describe_retunes(std::span<const PageEntry> entries) {
  Json retunes = Json::array();
  for (auto entry = entries.begin(); entry != entries.end(); ++entry) {
    const auto retune = entry->retune;
    if (!retune || std::ranges::find(entries, retune, &PageEntry::retune) != entry) continue;
    const std::array both{retune->first, retune->second};
    Json json{{"replays", std::ranges::count(entries, retune, &PageEntry::retune)},
              {"model", both[1].model().name},
              {"keys", Json::array()}};
    const bool is_new_model = both[0].model_index != both[1].model_index;
    if (is_new_model) {
      json["keys"].push_back(json_of(
          {"model", {std::string(both[0].model().name), std::string(both[1].model().name)}}));
    }
    for (std::size_t key = 0; const auto& row : workbench::key_rows(both)) {
      // A key that only follows another was not edited.
      const bool was_edited = is_new_model || both[0][key] != both[1][key];
      if (row.differs && was_edited) json["keys"].push_back(json_of(row));
      ++key;
    }
    for (const auto& row : workbench::measure_rows(both)) json["feel"].push_back(json_of(row));
    retunes.push_back(json);
  }
  return retunes;
}

// The first is drawn whatever its size.
void add_replays(Json& page, std::span<PageEntry> entries, std::size_t drawing_bytes) {
  Json& levels = page["levels"] = Json::array();
  Json& replays = page["replays"] = Json::array();
  std::size_t used = 0;
  for (PageEntry& entry : entries) {
    const auto level = std::find(levels.begin(), levels.end(), entry.level) - levels.begin();
    const bool is_new_level = level == std::ssize(levels);
    const std::size_t bytes =
        entry.recording.dump().size() + (is_new_level ? entry.level.dump().size() : 0);
    if (!entry.recording.is_null() && (used == 0 || used + bytes <= drawing_bytes)) {
      used += bytes;
      if (is_new_level) levels.push_back(entry.level);
      entry.recording["level"] = level;
      entry.summary["recording"] = std::move(entry.recording);
    }
    replays.push_back(std::move(entry.summary));
  }
}

// With no `<`, nothing in it can end the script element that holds it.
std::string script_safe(const Json& json) {
  std::string safe;
  for (const char c : json.dump(-1, ' ', false, Json::error_handler_t::replace)) {
    safe += c == '<' ? std::string_view("\\u003c") : std::string_view(&c, 1);
  }
  return safe;
}

}  // namespace

std::string to_html(std::span<const harness::Verdict> verdicts, formats::Overrides overrides,
                    int jobs, std::size_t drawing_bytes) {
  std::vector<PageEntry> entries(verdicts.size());
  harness::for_each_index(entries.size(), jobs,
                          [&](std::size_t i) { entries[i] = page_entry(verdicts[i], overrides); });
  std::ranges::stable_sort(entries, std::greater{}, [](const PageEntry& entry) {
    return std::tuple(entry.has_changed_outcome, entry.has_failed, entry.drift);
  });

  const Tally tally = Tally::of(verdicts);
  Json page{{"passed", tally.passed},
            {"failed", tally.failed},
            {"unreadable", tally.errors},
            {"shownPerPixel", sim::shown_per_pixel},
            {"buttonOrder", formats::split(formats::format_buttons({sim::Pad::all_buttons}), '+')},
            {"columns", describe_columns()},
            {"retunes", describe_retunes(entries)}};
  add_replays(page, entries, drawing_bytes);

  const std::string script = fmt::format(
      "{}{}{}{}{}", embedded::page_data_script(), embedded::page_stage_script(),
      embedded::page_plots_script(), embedded::page_viewer_script(), embedded::page_main_script());
  // One pass, so that users' text is never searched for a place to fill.
  return fmt::format(fmt::runtime(embedded::page_html()), fmt::arg("style", embedded::page_style()),
                     fmt::arg("data", script_safe(page)), fmt::arg("script", script));
}

}  // namespace framelock::report
