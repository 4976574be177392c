#include "tools/report/html/report.h"

#include <fmt/core.h>

#include <algorithm>
#include <tuple>
#include <vector>

#include "sim/pad.h"
#include "tools/report/html/entry.h"
#include "tools/report/html/page_files.h"

namespace framelock::report {
using Json = nlohmann::json;
namespace {

Json json_of(const workbench::FeelRow& row) {
  return {
      {"name", row.name}, {"before", row.values[0]}, {"now", row.values[1]}, {"unit", row.unit}};
}

Json describe_retunes(std::span<const PageEntry> entries) {
  Json retunes = Json::array();
  for (auto entry = entries.begin(); entry != entries.end(); ++entry) {
    const auto& retune = entry->retune;
    if (!retune || std::ranges::find(entries, retune, &PageEntry::retune) != entry) continue;
    Json json{{"replays", std::ranges::count(entries, retune, &PageEntry::retune)},
              {"model", retune->now.model},
              {"keys", Json::array()},
              {"feel", Json::array()}};
    for (const auto& row : retune->edited_keys()) json["keys"].push_back(json_of(row));
    for (const auto& row : retune->measures()) json["feel"].push_back(json_of(row));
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

Page::Page(std::size_t replay_count) : entries_(replay_count) {}
Page::~Page() = default;

harness::Verdict Page::verify(std::size_t index, const std::filesystem::path& replay,
                              machines::Loader& loader) {
  return watch(
      index, [&](harness::Witness& witness) { return harness::verify(replay, loader, &witness); });
}

harness::Verdict Page::watch(std::size_t index, const Check& check) {
  Recordist recordist(max_frames_drawn);
  harness::Verdict verdict = check(recordist);
  entries_[index] = page_entry(verdict, recordist.finish());
  return verdict;
}

std::string Page::html(const Tally& tally, std::size_t drawing_bytes) && {
  std::ranges::stable_sort(entries_, std::greater{}, [](const PageEntry& entry) {
    return std::tuple(entry.has_changed_outcome, entry.has_failed, entry.drift);
  });

  Json page{{"passed", tally.passed},
            {"failed", tally.failed},
            {"unreadable", tally.errors},
            {"buttons", sim::button_names},
            {"retunes", describe_retunes(entries_)}};
  add_replays(page, entries_, drawing_bytes);

  const std::string script = fmt::format(
      "{}{}{}{}{}", embedded::page_data_script(), embedded::page_stage_script(),
      embedded::page_plots_script(), embedded::page_viewer_script(), embedded::page_main_script());
  // One pass, so that users' text is never searched for a place to fill.
  return fmt::format(fmt::runtime(embedded::page_html()), fmt::arg("style", embedded::page_style()),
                     fmt::arg("data", script_safe(page)), fmt::arg("script", script));
}

}  // namespace framelock::report
