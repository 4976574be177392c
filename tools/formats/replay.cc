#include "tools/formats/replay.h"

#include <fmt/core.h>

#include <algorithm>

#include "tools/base/error.h"
#include "tools/base/text.h"

namespace framelock::formats {

void check_length(std::string_view what, std::uint64_t frames) {
  if (frames > max_replay_frames) {
    throw InputError(
        fmt::format("the {} is longer than the limit of {} frames", what, max_replay_frames));
  }
}

void append(std::vector<Hold>& holds, const sim::Pads& pads, std::uint32_t frames) {
  if (!holds.empty() && holds.back().pads == pads) {
    holds.back().frames += frames;
  } else if (frames > 0) {
    holds.push_back({frames, pads});
  }
}

std::uint32_t count_frames(std::span<const Hold> holds) {
  std::uint32_t frames = 0;
  for (const Hold& hold : holds) frames += hold.frames;
  return frames;
}

StepSource source_of(std::span<const Step> steps) {
  return [steps](const StepSink& sink) {
    for (const Step& step : steps) sink(step);
  };
}

void InputSummary::add(const Step& step) {
  if (const auto* hold = std::get_if<Hold>(&step)) {
    check_length("replay", std::uint64_t{frames_} + hold->frames);
    if (hold->pads != pads_) {
      changes_.add_word(frames_);
      for (const sim::Pad pad : hold->pads) changes_.add_word(pad.bits);
      pads_ = hold->pads;
    }
    frames_ += hold->frames;
  } else if (std::holds_alternative<TraceFromHere>(step)) {
    add_line("trace");
    starts_untraced_ = true;
  } else if (!std::holds_alternative<RecordedHash>(step)) {
    has_screen_line_ |= std::holds_alternative<ScreenLine>(step);
    if (const auto* wait = std::get_if<Wait>(&step)) add_line("wait " + wait->condition.text());
    if (const auto* set = std::get_if<Set>(&step)) add_line("set " + set->assignment.text());
    names_columns_ = true;
  }
}

void InputSummary::add_line(std::string_view text) {
  changes_.add_word(frames_);
  for (const char c : text) changes_.add_word(static_cast<std::uint8_t>(to_lower(c)));
}

std::string KeyLine::text() const {
  const auto spelt = [](const std::string& word) {
    if (word.find_first_of("\"\r\n") != std::string::npos) {
      throw InputError(
          fmt::format("a replay cannot hold {}; put it in the game file", quote(word)));
    }
    return word.empty() || word.find('#') != std::string::npos ? '"' + word + '"' : word;
  };
  return fmt::format("key {} = {}\n", spelt(name), spelt(value));
}

void Scenario::seat(std::span<const std::string> save_rams) {
  player_count = static_cast<int>(save_rams.size());
  saves.clear();
  for (const std::string& save : save_rams) saves.push_back({{}, {save.begin(), save.end()}});
}

void Scenario::keep(Overrides overrides) {
  if (game_path.empty()) return;
  for (const Override& each : overrides) {
    if (each.target.owner != own_game) continue;
    const auto known = std::ranges::find_if(
        keys, [&](const KeyLine& key) { return each.target.is(own_game, key.name); });
    (known != keys.end() ? *known : keys.emplace_back(KeyLine{each.target.name})).value =
        each.value;
  }
}

}  // namespace framelock::formats
