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

std::string_view badge_for(const Verdict& verdict) {
  if (verdict.error) return "unreadable";
  if (verdict.playthrough.fault) return "cut short";
  if (verdict.differs() && verdict.comparison->outcome_changed()) return "outcome changed";
  if (verdict.playthrough.failed_expect_count > 0) return "expect failed";
  switch (verdict.result()) {
    case Verdict::Result::passed: return "passed";
    case Verdict::Result::no_golden: return "no golden";
    default: return "moved";
  }
}

Json json_of(const Trace& trace) {
  const std::string words = Json(trace.words).dump(-1, ' ', false, Json::error_handler_t::replace);
  Json json{{"columns", Json::array()},
            {"frames", Json::array()},
            {"words", pack_text(words)},
            {"packed", pack_trace(trace)}};
  for (const auto& [name, steps] : trace.columns)
    json["columns"].push_back({{"name", name}, {"steps", steps}});
  for (std::size_t seat = 0; seat < trace.players.size(); ++seat)
    json["frames"].push_back(trace.frames(seat));
  return json;
}

Json json_of(const Recording& recording, const Verdict& verdict) {
  const machines::Traits& traits = recording.game->traits();
  Json json{{"firstFrame", recording.first_frame}, {"bodyWidth", traits.body_width},
            {"bodyHeight", traits.body_height},    {"golden", json_of(recording.golden)},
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

PageEntry page_entry(const Verdict& verdict, const Recording& recording) {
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
      {"frames", verdict.error ? 0 : verdict.playthrough.frames},
      {"drift", 0}};
  if (verdict.playthrough.frames == 0 || verdict.error) return entry;

  entry.drift = recording.drift;
  if (verdict.differs()) entry.retune = Retune::between(recording.golden_source, *recording.game);
  entry.summary["comment"] = opening_comment(verdict.path);
  entry.summary["drift"] = std::round(recording.drift * 1e4) / 1e4;
  if (const auto& level = recording.game->traits().level) {
    entry.level = {
        {"width", level->width}, {"height", level->height}, {"packed", pack_tiles(*level)}};
  }
  entry.recording = json_of(recording, verdict);
  return entry;
}

}  // namespace framelock::report
