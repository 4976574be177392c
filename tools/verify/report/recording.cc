#include "tools/verify/report/recording.h"

#include <algorithm>
#include <cmath>
#include <deque>
#include <unordered_map>

#include "tools/base/text.h"

namespace framelock::report {
using formats::Column;
using formats::Value;
namespace {

// JavaScript is exact to 2^53, and the page adds entries up.
constexpr double largest_shown = 0x1p46;

// A divergence is often less than a pixel at first, and plain to see this much later.
constexpr std::int64_t aftermath_frames = 30;

// Holds one player's latest rows, and the window's rows once the window has been passed.
struct SeatRows {
  std::int64_t frames = 0;
  std::deque<std::int64_t> latest;
  std::vector<std::int64_t> window;
  std::int64_t window_frame = 0;  // the window's first frame
};

}  // namespace

// Collects the golden's trace or the run's, row by row.
class TraceRecorder::Side {
 public:
  // `names` are those of its cells. The game's columns last only as long as its rows come.
  Side(std::span<const std::string> names, const formats::Columns& game, std::int64_t max_frames)
      : max_frames_(max_frames) {
    for (std::size_t place = 0; place < names.size(); ++place) {
      const auto index = game.find(names[place]);
      if (index && *index < formats::buttons_column) continue;
      const Column* const column = index ? &game[*index] : nullptr;
      const bool is_whole = column != nullptr && column->kind == Column::Kind::whole;
      trace_.columns.push_back({index ? column->name : names[place],
                                is_whole ? 1 : (index ? *column : Column()).steps()});
      sources_.push_back({place, index.value_or(0), column});
    }
    row_.resize(sources_.size());
    x_ = trace_.find("x");
    y_ = trace_.find("y");
    status_ = trace_.find("status");
  }

  void take(std::span<const Value> values) {
    for (std::size_t i = 0; i < row_.size(); ++i) row_[i] = entry_of(values[sources_[i].index], i);
  }

  void take(const formats::Cells& cells) {
    for (std::size_t i = 0; i < row_.size(); ++i) row_[i] = entry_of(cells[sources_[i].place], i);
  }

  // Stores the row that was last taken.
  void keep(std::size_t seat, std::int64_t first_frame) {
    seats_.resize(std::max(seats_.size(), seat + 1));
    SeatRows& kept = seats_[seat];
    kept.latest.insert(kept.latest.end(), row_.begin(), row_.end());
    if (++kept.frames > max_frames_)
      kept.latest.erase(kept.latest.begin(), kept.latest.begin() + width());
    if (status_ && row_[*status_] % 2 != 0) {
      const std::string& status = trace_.words[row_[*status_] / 2];
      trace_.outcomes[seat].note(machines::status_named(status), kept.frames);
    }
    if (kept.frames != first_frame + max_frames_ - 1) return;
    kept.window.assign(kept.latest.begin(), kept.latest.end());
    kept.window_frame = first_frame;
  }

  // Measures between the rows that were last taken. Returns NaN if either has no position.
  double distance_to(const Side& other) const {
    if (!x_ || !y_ || !other.x_ || !other.y_) return NAN;
    return std::hypot(number(*x_) - other.number(*other.x_), number(*y_) - other.number(*other.y_));
  }

  Trace finish(std::int64_t first_frame) {
    for (SeatRows& kept : seats_) {
      const std::int64_t rows =
          std::clamp<std::int64_t>(kept.frames - first_frame + 1, 0, max_frames_);
      if (kept.window_frame != first_frame)
        kept.window.assign(kept.latest.end() - rows * width(), kept.latest.end());
      trace_.players.push_back(std::move(kept.window));
    }
    return std::move(trace_);
  }

 private:
  struct Source {
    std::size_t place = 0;  // among the cells
    std::size_t index = 0;  // among the game's columns, if `column` is not null
    const Column* column = nullptr;
    std::optional<std::pair<std::int64_t, std::int64_t>> last = {};  // a raw value, and its entry
  };

  std::int64_t width() const { return std::ssize(row_); }
  double number(std::size_t column) const { return trace_.number(row_[column], column); }

  std::int64_t entry_of(Value value, std::size_t i) {
    if (value.word != nullptr) return entry_of(*value.word, i);
    Source& source = sources_[i];
    if (!source.last || source.last->first != value.raw)
      source.last = {value.raw, entry_of(source.column->text(value), i)};
    return source.last->second;
  }

  std::int64_t entry_of(std::string_view text, std::size_t i) {
    constexpr std::size_t most_exact_digits = 15;
    const auto steps = static_cast<double>(trace_.columns[i].steps);
    if (const auto number = parse_number(text); number && text.size() <= most_exact_digits) {
      const double shown = std::round(*number * steps);
      if (shown / steps == *number && std::abs(shown) < largest_shown)
        return 2 * static_cast<std::int64_t>(shown);
    }
    const auto [word, is_new] =
        word_indices_.try_emplace(std::string(text), std::ssize(trace_.words));
    if (is_new) trace_.words.emplace_back(text);
    return 2 * word->second + 1;
  }

  std::int64_t max_frames_;
  Trace trace_;
  std::vector<Source> sources_;
  std::optional<std::size_t> x_, y_, status_;
  std::unordered_map<std::string, std::int64_t> word_indices_;
  std::vector<std::int64_t> row_;
  std::vector<SeatRows> seats_;
};

std::optional<std::size_t> Trace::find(std::string_view name) const {
  for (std::size_t i = 0; i < columns.size(); ++i) {
    if (equal_ignoring_case(columns[i].name, name)) return i;
  }
  return std::nullopt;
}

double Trace::number(std::int64_t entry, std::size_t column) const {
  if (entry % 2 != 0) return parse_number(words[entry / 2]).value_or(NAN);
  return static_cast<double>(entry) / 2 / static_cast<double>(columns[column].steps);
}

std::vector<double> Trace::numbers(std::size_t seat, std::string_view name) const {
  const std::size_t column = find(name).value();
  std::vector<double> numbers(frames(seat));
  for (std::size_t row = 0; row < numbers.size(); ++row)
    numbers[row] = number(players[seat][row * columns.size() + column], column);
  return numbers;
}

Still Still::of(machines::Playhead& playhead) {
  Still still{playhead.frame()};
  if (auto* display = playhead.machine().as<machines::Display>()) {
    for (std::size_t seat = 0; seat < playhead.seats(); ++seat)
      still.screens.push_back(display->screen(seat));
  }
  return still;
}

TraceRecorder::TraceRecorder(const Excerpt& excerpt) : excerpt_(excerpt) {
  if (!excerpt.stretch) return;
  recording_.first_frame = excerpt.stretch->first;
  excerpt_.max_frames =
      std::min(excerpt.max_frames, excerpt.stretch->last - recording_.first_frame + 1);
}

TraceRecorder::~TraceRecorder() = default;

void TraceRecorder::begin(const machines::Playable& playable, machines::Playhead& playhead,
                          const formats::TraceReader* golden) {
  recording_.game = playable.game;
  recording_.key_file = playable.replay.scenario.key_file();
  if (const auto* physics = playable.game->as<machines::KnownPhysics>())
    recording_.props = physics->props();
  playhead_ = &playhead;
  plan_stills(playable.replay.inputs);
  const formats::Columns& columns = playhead.columns();
  now_ = std::make_unique<Side>(columns.traced_names(), columns, excerpt_.max_frames);
  if (golden == nullptr) return;
  golden_ = std::make_unique<Side>(golden->names(), columns, excerpt_.max_frames);
  recording_.golden_source = golden->provenance();
}

void TraceRecorder::aim_at(std::int64_t frame) {
  if (excerpt_.stretch) return;
  recording_.first_frame = std::max<std::int64_t>(1, frame - excerpt_.max_frames / 8);
}

// A window that would run past the end is moved back.
void TraceRecorder::end_run() {
  playhead_ = nullptr;
  if (excerpt_.stretch) return;
  recording_.first_frame =
      std::clamp<std::int64_t>(frames_ - excerpt_.max_frames + 1, 1, recording_.first_frame);
}

bool TraceRecorder::keeps(std::int64_t frame) const {
  return frame >= recording_.first_frame && frame < recording_.first_frame + excerpt_.max_frames;
}

// The length is only a guess, as a `wait` adds to it and `trace from here` takes from it.
void TraceRecorder::plan_stills(const formats::InputSummary& inputs) {
  const std::int64_t wanted =
      std::max<std::int64_t>(excerpt_.screens / playhead_->traits().player_count, 1);
  max_stills_ = 2 * wanted;
  likely_last_frame_ =
      std::min<std::int64_t>(inputs.frames(), recording_.first_frame + excerpt_.max_frames - 1);
  if (!inputs.starts_untraced() && likely_last_frame_ > recording_.first_frame)
    still_stride_ = (likely_last_frame_ - recording_.first_frame) / wanted + 1;
}

void TraceRecorder::take_still(bool is_of_failure) {
  if (playhead_ == nullptr || !keeps(frames_)) return;
  std::vector<Still>& stills = recording_.stills;
  if (stills.empty() || stills.back().frame != frames_) stills.push_back(Still::of(*playhead_));
  stills.back().is_of_failure = stills.back().is_of_failure || is_of_failure;
  recording_.has_screens = !stills.back().screens.empty();
  if (recording_.has_screens) return;
  stills.pop_back();
  playhead_ = nullptr;
}

void TraceRecorder::take_still_if_due() {
  const auto is_due = [&](std::int64_t frame) {
    return (frame - recording_.first_frame) % still_stride_ == 0 || frame == likely_last_frame_;
  };
  if (frames_ == aftermath_frame_) take_still(/*is_of_failure=*/true);
  if (!is_due(frames_)) return;
  take_still(/*is_of_failure=*/false);
  if (std::ranges::count(recording_.stills, false, &Still::is_of_failure) <= max_stills_) return;
  still_stride_ *= 2;
  std::erase_if(recording_.stills,
                [&](const Still& still) { return !still.is_of_failure && !is_due(still.frame); });
}

void TraceRecorder::add(const verify::Pairing& pairing) {
  if (!pairing.now.empty()) frames_ = pairing.now[formats::frame_column].raw;
  if (pairing.diverges) aim_at(frames_);
  has_diverged_ = has_diverged_ || pairing.diverges;
  if (pairing.now.empty()) {
    end_run();
  } else {
    now_->take(pairing.now);
    now_->keep(pairing.seat, recording_.first_frame);
  }
  if (pairing.diverges) {
    take_still(/*is_of_failure=*/true);
    aftermath_frame_ = frames_ + aftermath_frames;
  }
  if (playhead_ != nullptr && pairing.seat == 0) take_still_if_due();
  if (pairing.agrees) {
    golden_->take(pairing.now);
    golden_->keep(pairing.seat, recording_.first_frame);
  } else if (pairing.golden != nullptr) {
    golden_->take(*pairing.golden);
    golden_->keep(pairing.golden_seat, recording_.first_frame);
    if (pairing.now.empty() || pairing.golden_seat != pairing.seat) return;
    recording_.drift = std::fmax(recording_.drift, now_->distance_to(*golden_));
  }
}

void TraceRecorder::add(const verify::FailedExpect&) {
  if (std::exchange(has_failed_, true)) return;
  if (!has_diverged_) aim_at(frames_);
  take_still(/*is_of_failure=*/true);
}

Recording TraceRecorder::finish() {
  end_run();
  if (now_) recording_.now = now_->finish(recording_.first_frame);
  if (has_diverged_) recording_.golden = golden_->finish(recording_.first_frame);
  std::erase_if(recording_.stills, [&](const Still& still) { return !keeps(still.frame); });
  return std::move(recording_);
}

}  // namespace framelock::report
