#include "tools/verify/report/html/report.h"

#include <algorithm>
#include <tuple>
#include <vector>

#include "sim/pad.h"
#include "tools/base/file.h"
#include "tools/verify/report/html/entry.h"
#include "tools/verify/report/html/page_template.h"
#include "tools/verify/report/page_files.h"

namespace framelock::report {
using Json = nlohmann::json;
namespace {

constexpr std::int64_t screens_in_suite = 2;  // for each replay
constexpr std::int64_t screens_of_one = 150;

// Each replay's drawing stays in memory until the end, so a large suite gives each one less.
std::size_t share_of_suite(std::size_t replay_count) {
  return max_drawing_bytes / std::clamp<std::size_t>(replay_count / 4, 8, 32);
}

Json json_of(std::span<const search::FeelRow> rows) {
  Json json = Json::array();
  for (const search::FeelRow& row : rows) {
    json.push_back({{"name", row.name},
                    {"before", row.values[0]},
                    {"now", row.values[1]},
                    {"unit", row.unit}});
  }
  return json;
}

// Lists the distinct retunes, and gives each replay's summary the index of its own.
Json list_retunes(std::span<PageEntry> entries, formats::Overrides overrides) {
  std::vector<Retune> seen;
  Json retunes = Json::array();
  for (PageEntry& entry : entries) {
    if (!entry.retune) continue;
    const Retune& retune = *entry.retune;
    const auto number = std::ranges::find(seen, retune) - seen.begin();
    entry.summary["retune"] = number;
    if (number < std::ssize(seen)) continue;
    seen.push_back(retune);
    std::vector<search::FeelRow> edited, set;
    for (const search::FeelRow& key : retune.edited_keys()) {
      const auto sets_it = [&](const formats::Override& each) {
        return each.target.is(retune.now.model, key.name);
      };
      (std::ranges::any_of(overrides, sets_it) ? set : edited).push_back(key);
    }
    retunes.push_back({{"source", retune.source()},
                       {"isFile", !retune.file.empty()},
                       {"editedKeys", json_of(edited)},
                       {"setKeys", json_of(set)},
                       {"feel", json_of(retune.measures())}});
  }
  return retunes;
}

Json json_of(const RebuildCard& card) {
  Json feels = Json::array();
  for (const auto& [source, measures] : card.feels)
    feels.push_back({{"source", source}, {"feel", json_of(measures)}});
  return {{"oldElf", card.old_elf},
          {"feels", feels},
          {"slower", json_of(card.slower_functions)},
          {"lostLines", card.lost_lines},
          {"moved", card.moved_replays}};
}

// Lists the badges, and gives each summary its index. Entries with one badge must stand together.
Json list_badges(std::span<PageEntry> entries) {
  Json badges = Json::array();
  for (std::optional<Badge> last; PageEntry & entry : entries) {
    if (std::exchange(last, entry.badge) != entry.badge) {
      const auto [label, tone, meaning] = text_of(entry.badge);
      badges.push_back({{"label", label}, {"tone", tone}, {"meaning", meaning}});
    }
    entry.summary["badge"] = badges.size() - 1;
  }
  return badges;
}

// The first replay is drawn whatever its size.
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

}  // namespace

Page::Page(std::size_t replay_count, const Excerpt& excerpt, bool is_suite)
    : replay_count_(replay_count), entries_(replay_count), excerpt_(excerpt), is_suite_(is_suite) {
  context_.max_trace_bytes = is_suite ? share_of_suite(replay_count) : max_drawing_bytes / 2;
  context_.max_still_bytes = is_suite ? max_drawing_bytes / 8 : max_drawing_bytes;
}

Page::Page(std::size_t replay_count)
    : Page(replay_count, {max_frames_drawn, screens_in_suite}, /*is_suite=*/true) {}

Page::~Page() = default;

Page Page::of_one(const std::optional<formats::Stretch>& stretch) {
  return {1, {max_frames_drawn, screens_of_one, stretch}, /*is_suite=*/false};
}

void Page::compare_with(std::string revision, std::span<const std::filesystem::path> gone) {
  context_.revision = std::move(revision);
  for (const std::filesystem::path& path : gone)
    entries_.push_back(page_entry({.path = path, .is_orphan = true}, {}, context_));
}

verify::Verdict Page::draw(std::size_t index, const Verifier& verifier) {
  if (index >= replay_count_) return verifier(nullptr);
  TraceRecorder trace_recorder(excerpt_);
  verify::Verdict verdict = verifier(&trace_recorder);
  entries_[index] = page_entry(verdict, trace_recorder.finish(), context_);
  return verdict;
}

void Page::mark_weakened(const std::map<std::filesystem::path, std::vector<std::string>>& files) {
  std::map<Json, std::size_t> by_name;
  for (std::size_t i = 0; i < entries_.size(); ++i) by_name[entries_[i].summary.at("name")] = i;
  for (const auto& [path, notes] : files) {
    // A check or a game file was not played, so it has no entry yet.
    const auto [known, is_new] = by_name.try_emplace(printable_path(path), entries_.size());
    if (is_new) entries_.push_back(page_entry({.path = path}, {}, context_));
    PageEntry& entry = entries_[known->second];
    entry.badge = std::min(entry.badge, Badge::weakened);
    for (const std::string& text : notes)
      entry.summary["story"]["notes"].push_back({{"label", "weakened"}, {"text", text}});
  }
}

std::string Page::html(const Tally& tally, std::size_t drawing_bytes) && {
  std::erase_if(entries_, [](const PageEntry& entry) { return entry.summary.is_null(); });
  std::ranges::stable_sort(
      entries_, {}, [](const PageEntry& entry) { return std::tuple(entry.badge, -entry.drift); });

  Json page{{"isSuite", is_suite_},
            {"revision", context_.revision},
            {"passed", tally.passed},
            {"failed", tally.failed},
            {"unreadable", tally.errors},
            {"buttons", sim::button_names},
            {"rebuild", rebuild_ ? json_of(*rebuild_) : Json()},
            {"badges", list_badges(entries_)},
            {"retunes", list_retunes(entries_, context_.overrides)}};
  add_replays(page, entries_, drawing_bytes);

  return fill_page({embedded::page_html(), embedded::page_style(), embedded::page_script()}, page);
}

}  // namespace framelock::report
