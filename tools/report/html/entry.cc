#include "tools/report/html/entry.h"

#include <cmath>

#include "tools/formats/file.h"
#include "tools/formats/line_reader.h"
#include "tools/formats/text.h"
#include "tools/report/explain.h"
#include "tools/report/html/packing.h"

namespace framelock::report {
using harness::Verdict;
using Json = nlohmann::json;
namespace {

constexpr std::int64_t max_frames_drawn = 36'000;  // ten minutes

// The comment lines with which a replay opens.
std::string opening_comment(const std::filesystem::path& path) {
  constexpr std::size_t enough = 500;
  if (formats::has_ending(path, ".match")) return "";
  std::ifstream file = formats::open_file(path);
  formats::LineReader lines(file, path);
  std::string comment;
  for (auto line = lines.next(); line && line->starts_with('#') && comment.size() < enough;
       line = lines.next()) {
    comment += formats::printable(formats::trim(line->substr(1, enough))) + '\n';
  }
  return comment;
}

// Empty if the golden does not say, or names what this build does not have.
std::optional<sim::Tuning> tuning_of(const formats::Provenance& source) {
  try {
    sim::Tuning tuning = sim::Tuning::defaults(formats::find_model(source.model));
    for (const auto& [name, text] : source.values) {
      const std::size_t key = formats::find_key(tuning.model(), name);
      if (const auto value = formats::parse_number(text)) {
        tuning.values[key] = formats::to_raw(tuning.model().keys[key], *value);
      }
    }
    return tuning;
  } catch (const formats::InputError&) {
    return std::nullopt;
  }
}

std::string_view badge_for(const Verdict& verdict) {
  if (verdict.error) return "unreadable";
  if (verdict.differs() && verdict.comparison->outcome_changed()) return "outcome changed";
  if (verdict.playthrough.failed_expect_count > 0) return "expect failed";
  switch (verdict.result()) {
    case Verdict::Result::passed: return "passed";
    case Verdict::Result::no_golden: return "no golden";
    default: return "moved";
  }
}

Json json_of(const workbench::Trace& trace) {
  Json json{{"columns", Json::array()}, {"frames", Json::array()}, {"packed", pack_trace(trace)}};
  for (std::size_t i = formats::first_field_column; i < trace.columns.size(); ++i) {
    if (trace.columns[i]) json["columns"].push_back(formats::columns[i].name);
  }
  for (const auto& rows : trace.players) json["frames"].push_back(rows.size());
  return json;
}

Json json_of(const workbench::Recording& recording, const Verdict& verdict) {
  const sim::Model& model = recording.replay.game.model();
  Json json{{"firstFrame", recording.first_frame}, {"bodyWidth", model.body_width},
            {"bodyHeight", model.body_height},     {"golden", json_of(recording.golden)},
            {"now", json_of(recording.now)},       {"failedExpectFrames", Json::array()}};
  if (verdict.differs()) {
    const harness::Divergence& divergence = *verdict.comparison->divergence;
    json["divergence"] = {{"frame", divergence.frame}, {"player", divergence.player}};
  }
  for (const auto& failure : verdict.playthrough.failed_expects) {
    json["failedExpectFrames"].push_back(failure.frame);
  }
  return json;
}

}  // namespace

PageEntry page_entry(const Verdict& verdict, formats::Overrides overrides) {
  PageEntry entry{.has_changed_outcome =
                      !verdict.error && verdict.differs() && verdict.comparison->outcome_changed(),
                  .has_failed = verdict.result() != Verdict::Result::passed};
  const Explanation explanation = explain(verdict);
  entry.summary = {
      {"name", formats::display(verdict.path)},
      {"badge", badge_for(verdict)},
      {"result", !verdict.error && verdict.differs() ? explain_outcomes(*verdict.comparison) : ""},
      {"headline", explanation.headline},
      {"details", explanation.details},
      {"comment", ""},
      {"frames", verdict.error ? 0 : verdict.playthrough.world.frame},
      {"drift", 0}};
  if (verdict.playthrough.world.frame == 0 || verdict.error) return entry;

  const workbench::Recording recording = workbench::record(verdict, overrides, max_frames_drawn);
  const sim::Rules& rules = recording.replay.game.rules();
  entry.drift = recording.drift;
  if (const auto before = tuning_of(recording.golden_source); before && before != rules.tuning) {
    entry.retune = {*before, rules.tuning};
  }
  entry.summary["comment"] = opening_comment(verdict.path);
  entry.summary["drift"] = std::round(recording.drift * 1e4) / 1e4;
  entry.level = {{"width", rules.level.width},
                 {"height", rules.level.height},
                 {"packed", pack_tiles(rules.level)}};
  entry.recording = json_of(recording, verdict);
  return entry;
}

}  // namespace framelock::report
