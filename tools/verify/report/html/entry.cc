#include "tools/verify/report/html/entry.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <span>
#include <vector>

#include "tools/base/file.h"
#include "tools/base/text.h"
#include "tools/verify/report/explain.h"
#include "tools/verify/report/html/packing.h"

namespace framelock::report {
using verify::Verdict;
using Json = nlohmann::json;
namespace {

Json divergence_of(const Verdict& verdict) {
  if (verdict.differs()) {
    const verify::Divergence& divergence = *verdict.comparison->divergence;
    return {{"frame", divergence.frame}, {"player", divergence.player}};
  }
  const auto& mismatch = verdict.playthrough.hash_mismatch;
  if (!mismatch || !verdict.is_checked_by_hashes()) return {};
  return {{"frame", mismatch->frame}, {"player", 1}};
}

Json failures_of(const verify::Playthrough& playthrough) {
  Json failures = Json::array();
  for (const verify::FailedExpect& failure : playthrough.failed_expects) {
    failures.push_back({{"frame", failure.frame},
                        {"subject", printable(failure.subject)},
                        {"condition", printable(failure.condition)}});
  }
  // The frame of a fault has no row.
  if (playthrough.fault)
    failures.push_back({{"frame", playthrough.frames}, {"subject", ""}, {"condition", ""}});
  return failures;
}

Json json_of(const formats::PixelBox& box) { return {box.x, box.y, box.width, box.height}; }

Json picture_changes_of(const Verdict& verdict) {
  Json changes = Json::array();
  if (!verdict.screens) return changes;
  Json ignored = Json::array();
  for (const formats::PixelBox& box : verdict.screens->ignored) ignored.push_back(json_of(box));
  for (const verify::ScreenDifference& difference : verdict.screens->differences) {
    const machines::Screen golden = difference.golden.unpack();
    const machines::Screen now = difference.now.unpack();
    changes.push_back({{"frame", difference.frame},
                       {"player", difference.seat + 1},
                       {"pixels", difference.pixels},
                       {"box", json_of(difference.box)},
                       {"ignored", ignored},
                       {"strip", pack_strip(std::array{&golden, &now})}});
  }
  return changes;
}

// Returns the frame that the page opens at, if anything went wrong.
std::optional<std::int64_t> trouble_frame(const Json& recording) {
  if (const Json& divergence = recording["divergence"]; !divergence.is_null())
    return divergence["frame"].get<std::int64_t>();
  for (const char* list : {"failures", "pictureChanges"}) {
    if (!recording[list].empty()) return recording[list][0]["frame"].get<std::int64_t>();
  }
  return std::nullopt;
}

// Keeps fewer frames until they fit.
Json pack_traces_within(std::size_t max_bytes, Recording& recording) {
  constexpr std::int64_t fewest_frames = 30;
  for (;;) {
    Json traces = pack_traces(recording.golden, recording.now);
    const double share = static_cast<double>(max_bytes) / static_cast<double>(traces.dump().size());
    const std::int64_t frames = recording.frames();
    if (share >= 1 || frames <= fewest_frames) return traces;
    recording.shorten(std::max(static_cast<std::int64_t>(0.9 * share * static_cast<double>(frames)),
                               fewest_frames));
  }
}

// Drops every other picture until they fit, but never that of a failure.
Json pack_stills_within(std::size_t max_bytes, std::vector<Still>& stills) {
  constexpr std::size_t fewest_stills = 6;
  for (;;) {
    Json packed = pack_stills(stills);
    if (packed.dump().size() <= max_bytes || stills.size() <= fewest_stills) return packed;
    std::vector<Still> kept;
    for (std::size_t i = 0; i < stills.size(); ++i) {
      if (i % 2 == 0 || stills[i].is_of_failure) kept.push_back(std::move(stills[i]));
    }
    stills = std::move(kept);
  }
}

Json json_of(Recording& recording, const Verdict& verdict, const PageContext& context) {
  const machines::Traits& traits = recording.playable.game->traits();
  Json json{{"bodyWidth", traits.body_width},
            {"bodyHeight", traits.body_height},
            {"divergence", divergence_of(verdict)},
            {"failures", failures_of(verdict.playthrough)},
            {"pictureChanges", picture_changes_of(verdict)}};
  const auto trouble = trouble_frame(json);
  if (trouble && recording.has_frame(*trouble)) recording.focus_frame = *trouble;
  json["traces"] = pack_traces_within(context.max_trace_bytes, recording);
  json["firstFrame"] = recording.first_frame;
  if (trouble) recording.add_stills_around(*trouble);
  json["stills"] = pack_stills_within(context.max_still_bytes, recording.stills);
  return json;
}

}  // namespace

PageEntry page_entry(const Verdict& verdict, Recording recording, const PageContext& context) {
  const machines::GamePointer game = recording.playable.game;
  const bool is_drawn = !verdict.error && verdict.playthrough.frames > 0 && game;
  PageEntry entry{.badge = badge_of(verdict, context), .drift = is_drawn ? recording.drift : 0};
  entry.summary = {{"name", printable_path(verdict.path)},
                   {"shellWord", shell_word(verdict.path)},
                   {"story", story_of(verdict, context)},
                   {"frames", 0},
                   {"drift", std::round(entry.drift * 1e4) / 1e4}};
  if (!is_drawn) return entry;

  entry.summary["frames"] = std::max<std::int64_t>(
      verdict.playthrough.frames, verdict.differs() ? verdict.comparison->old_frames : 0);
  if (verdict.differs() || verdict.screens_differ())
    entry.retune = Retune::between(recording.golden_source, recording.playable);
  if (const auto& level = game->traits().level) {
    const auto tiles = static_cast<std::size_t>(level->width) * level->height;  // a byte each
    entry.level = {{"width", level->width},
                   {"height", level->height},
                   {"packed", deflated_base64({level->cells, tiles})},
                   {"props", Json::array()}};
    for (const machines::Prop& prop : recording.props) {
      entry.level["props"].push_back({prop.kind, prop.left, prop.top, prop.width, prop.height,
                                      prop.x, prop.y, prop.fate, prop.fate_bit});
    }
  }
  entry.recording = json_of(recording, verdict, context);
  return entry;
}

}  // namespace framelock::report
