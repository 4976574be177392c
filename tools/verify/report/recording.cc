#include "tools/verify/report/recording.h"

#include <algorithm>
#include <cmath>

#include "tools/base/text.h"

namespace framelock::report {
using formats::Column;
using formats::Value;
namespace {

// JavaScript is exact to 2^53, and a packed difference takes four more bits than its numbers.
constexpr std::int64_t largest_shown = std::int64_t{1} << 46;

// Ten minutes of four players of the built-in physics take about half of this.
constexpr std::size_t max_bytes_of_rows = 6'000'000;

// Returns the first of so many frames that start a little before the focus.
std::int64_t lead_in(std::int64_t focus, std::int64_t frames) { return focus - frames / 8; }

Cell cell_of(std::string_view text, std::int64_t steps) {
  constexpr std::size_t most_exact_digits = 15;
  if (const auto number = parse_number(text); number && text.size() <= most_exact_digits) {
    const double shown = std::round(*number * static_cast<double>(steps));
    if (shown / static_cast<double>(steps) == *number && std::abs(shown) < largest_shown)
      return static_cast<std::int64_t>(shown);
  }
  return std::string(text);
}

// Holds one player's latest rows, and the window's rows once the window has been passed. The window
// may move while a replay plays.
class SeatRows {
 public:
  explicit SeatRows(std::size_t width) : latest_(width) {}

  const RowQueue& latest() const { return latest_; }
  std::int64_t frames() const { return latest_frame_ + latest_.size() - 1; }

  void add(const Row& row, std::int64_t first_frame, std::int64_t max_frames) {
    latest_.push(row);
    for (; latest_.size() > max_frames; ++latest_frame_) {
      if (latest_frame_ == first_frame) {
        passed_ = latest_.slice(0, max_frames);
        passed_frame_ = first_frame;
      }
      latest_.pop();
    }
  }

  RowQueue window(std::int64_t first_frame, std::int64_t max_frames) const {
    return first_frame >= latest_frame_ ? latest_.slice(first_frame - latest_frame_, max_frames)
                                        : passed_.slice(first_frame - passed_frame_, max_frames);
  }

 private:
  RowQueue latest_;
  RowQueue passed_;
  std::int64_t latest_frame_ = 1;  // each is that of the queue's oldest row
  std::int64_t passed_frame_ = 1;
};

}  // namespace

// Collects the golden's trace or the run's, row by row.
class TraceRecorder::Side {
 public:
  // `names` are those of its cells. The game's columns last only as long as its rows come.
  Side(std::span<const std::string> names, const formats::Columns& game,
       const TraceRecorder& recorder) {
    for (std::size_t place = 0; place < names.size(); ++place) {
      const auto index = game.find(names[place]);
      if ((index && *index < formats::buttons_column) || !recorder.keeps_column(names[place]))
        continue;
      const Column* const column = index ? &game[*index] : nullptr;
      const bool is_whole = column != nullptr && column->kind == Column::Kind::whole;
      trace_.columns.push_back({index ? column->name : names[place],
                                is_whole ? 1 : (index ? *column : Column()).steps(),
                                index ? column->scale : 1});
      sources_.push_back({place, index.value_or(0), column,
                          is_whole && column->scale == 1 && column->choices.empty()});
    }
    row_.resize(sources_.size());
    x_ = trace_.find("x");
    y_ = trace_.find("y");
    status_ = trace_.find("status");
  }

  void take(std::span<const Value> values) {
    for (std::size_t i = 0; i < row_.size(); ++i) {
      Source& source = sources_[i];
      const Value value = values[source.index];
      if (value.word == nullptr && source.raw == value.raw) continue;
      source.raw = value.word == nullptr ? std::optional(value.raw) : std::nullopt;
      if (source.is_plain && source.raw && value.raw >= 0 && value.raw < largest_shown) {
        row_[i] = value.raw;
      } else {
        row_[i] = cell_of(source.column->text(value), trace_.columns[i].steps);
      }
    }
  }

  void take(const formats::Cells& cells) {
    for (std::size_t i = 0; i < row_.size(); ++i) {
      row_[i] = cell_of(cells[sources_[i].place], trace_.columns[i].steps);
      sources_[i].raw.reset();
    }
  }

  // Stores the row that was last taken, and returns how many rows the seat now holds.
  std::int64_t store(std::size_t seat, std::int64_t first_frame, std::int64_t max_frames) {
    while (seats_.size() <= seat) seats_.emplace_back(row_.size());
    seats_[seat].add(row_, first_frame, max_frames);
    if (const auto* status = status_ ? std::get_if<std::string>(&row_[*status_]) : nullptr)
      trace_.outcomes[seat].note(machines::status_named(*status), seats_[seat].frames());
    return seats_[seat].latest().size();
  }

  bool is_full(std::size_t seat) const {
    return seats_[seat].latest().bytes() * seats_.size() > max_bytes_of_rows;
  }

  // Measures between the rows that were last taken. Returns NaN if either has no position.
  double distance_to(const Side& other) const {
    if (!x_ || !y_ || !other.x_ || !other.y_) return NAN;
    return std::hypot(number(*x_) - other.number(*other.x_), number(*y_) - other.number(*other.y_));
  }

  Trace finish(std::int64_t first_frame, std::int64_t max_frames) {
    for (const SeatRows& seat : std::exchange(seats_, {}))
      trace_.players.push_back(seat.window(first_frame, max_frames));
    return std::move(trace_);
  }

 private:
  struct Source {
    std::size_t place = 0;  // among the cells
    std::size_t index = 0;  // among the game's columns, if `column` is not null
    const Column* column = nullptr;
    bool is_plain = false;                 // a trace shows its raw value
    std::optional<std::int64_t> raw = {};  // that its cell was made from
  };

  double number(std::size_t column) const { return trace_.number(row_, column); }

  Trace trace_;
  std::vector<Source> sources_;
  std::optional<std::size_t> x_, y_, status_;
  Row row_;
  std::vector<SeatRows> seats_;
};

std::optional<std::size_t> Trace::find(std::string_view name) const {
  for (std::size_t i = 0; i < columns.size(); ++i) {
    if (equal_ignoring_case(columns[i].name, name)) return i;
  }
  return std::nullopt;
}

double Trace::number(const Row& row, std::size_t column) const {
  if (const auto* word = std::get_if<std::string>(&row[column]))
    return parse_number(*word).value_or(NAN);
  return static_cast<double>(std::get<std::int64_t>(row[column])) /
         static_cast<double>(columns[column].steps);
}

std::vector<double> Trace::numbers(std::size_t seat, std::string_view name) const {
  const std::size_t column = find(name).value();
  std::vector<double> numbers;
  for (RowQueue rows = players[seat]; rows.size() > 0;) {
    rows.pop();
    numbers.push_back(number(rows.popped(), column));
  }
  return numbers;
}

std::int64_t Recording::frames() const {
  std::int64_t longest = 0;
  for (const Trace* trace : {&golden, &now}) {
    for (const RowQueue& rows : trace->players) longest = std::max(longest, rows.size());
  }
  return longest;
}

void Recording::shorten(std::int64_t count) {
  const std::int64_t skipped = std::clamp<std::int64_t>(
      lead_in(focus_frame, count) - first_frame, 0, std::max<std::int64_t>(frames() - count, 0));
  for (Trace* trace : {&golden, &now}) {
    for (RowQueue& rows : trace->players) rows = rows.slice(skipped, count);
  }
  first_frame += skipped;
  std::erase_if(stills, [&](const Still& still) { return !has_frame(still.frame); });
}

void Recording::add_stills_around(std::int64_t frame) {
  if (!has_screens) return;
  std::set<std::int64_t> wanted = frames_around(frame);
  std::erase_if(wanted, [&](std::int64_t each) {
    return each < first_frame || each >= first_frame + now.frames(0);
  });
  for (const Still& still : stills) wanted.erase(still.frame);
  std::ranges::move(play_for_stills(playable, wanted), std::back_inserter(stills));
  std::ranges::sort(stills, {}, &Still::frame);
  for (Still& still : stills) still.is_of_failure = still.is_of_failure || still.frame == frame;
}

TraceRecorder::TraceRecorder(const Excerpt& excerpt) : excerpt_(excerpt) {
  if (!excerpt.stretch) return;
  recording_.first_frame = recording_.focus_frame = excerpt.stretch->first;
  excerpt_.max_frames =
      std::min(excerpt.max_frames, excerpt.stretch->last - recording_.first_frame + 1);
}

TraceRecorder::~TraceRecorder() = default;

void TraceRecorder::begin(const machines::Playable& playable, machines::Playhead& playhead,
                          const formats::TraceReader* golden) {
  recording_.playable = playable;
  if (const auto* physics = playable.game->as<machines::KnownPhysics>())
    recording_.props = physics->props();
  playhead_ = &playhead;
  plan_stills(playable.replay.inputs);
  const formats::Columns& columns = playhead.columns();
  now_ = std::make_unique<Side>(columns.traced_names(), columns, *this);
  if (golden == nullptr) return;
  golden_ = std::make_unique<Side>(golden->names(), columns, *this);
  recording_.golden_source = golden->provenance();
}

bool TraceRecorder::keeps_column(std::string_view name) const {
  const auto is_of_prop = [&](const machines::Prop& prop) {
    return name == prop.x || name == prop.y || name == prop.fate;
  };
  return !excerpt_.keeps_only_places || equal_ignoring_case(name, "x") ||
         equal_ignoring_case(name, "y") || std::ranges::any_of(recording_.props, is_of_prop);
}

bool TraceRecorder::keeps_frame(std::int64_t frame) const {
  return frame >= recording_.first_frame && frame < recording_.first_frame + excerpt_.max_frames;
}

void TraceRecorder::focus_on(std::int64_t frame) {
  if (excerpt_.stretch) return;
  recording_.focus_frame = frame;
  place_window();
}

void TraceRecorder::end_run() {
  playhead_ = nullptr;
  has_ended_ = true;
  place_window();
}

// A window that would run past the end is moved back.
void TraceRecorder::place_window() {
  if (excerpt_.stretch) return;
  std::int64_t first = lead_in(recording_.focus_frame, excerpt_.max_frames);
  if (has_ended_) first = std::min(first, frames_ - excerpt_.max_frames + 1);
  recording_.first_frame = std::max<std::int64_t>(first, 1);
}

void TraceRecorder::store(Side& side, std::size_t seat) {
  const std::int64_t rows = side.store(seat, recording_.first_frame, excerpt_.max_frames);
  if (!side.is_full(seat)) return;
  excerpt_.max_frames = std::max<std::int64_t>(rows * 3 / 4, 1);
  place_window();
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
  if (playhead_ == nullptr || !keeps_frame(frames_)) return;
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
  if (!is_due(frames_)) return;
  take_still(/*is_of_failure=*/false);
  if (std::ranges::count(recording_.stills, false, &Still::is_of_failure) <= max_stills_) return;
  still_stride_ *= 2;
  std::erase_if(recording_.stills,
                [&](const Still& still) { return !still.is_of_failure && !is_due(still.frame); });
}

void TraceRecorder::add(const verify::Pairing& pairing) {
  if (!pairing.now.empty()) frames_ = pairing.now[formats::frame_column].raw;
  if (pairing.diverges) focus_on(frames_);
  has_diverged_ = has_diverged_ || pairing.diverges;
  if (pairing.now.empty()) {
    end_run();
  } else {
    now_->take(pairing.now);
    store(*now_, pairing.seat);
  }
  if (pairing.diverges) take_still(/*is_of_failure=*/true);
  if (playhead_ != nullptr && pairing.seat == 0) take_still_if_due();
  if (pairing.agrees) {
    golden_->take(pairing.now);
    store(*golden_, pairing.seat);
  } else if (pairing.golden != nullptr) {
    golden_->take(*pairing.golden);
    store(*golden_, pairing.golden_seat);
    if (pairing.now.empty() || pairing.golden_seat != pairing.seat) return;
    recording_.drift = std::fmax(recording_.drift, now_->distance_to(*golden_));
  }
}

void TraceRecorder::add(const verify::FailedExpect&) {
  if (std::exchange(has_failed_, true)) return;
  if (!has_diverged_) focus_on(frames_);
  take_still(/*is_of_failure=*/true);
}

Recording TraceRecorder::finish() {
  end_run();
  const std::int64_t first_frame = recording_.first_frame;
  if (now_) recording_.now = now_->finish(first_frame, excerpt_.max_frames);
  if (has_diverged_) recording_.golden = golden_->finish(first_frame, excerpt_.max_frames);
  golden_.reset();
  std::erase_if(recording_.stills, [&](const Still& still) { return !keeps_frame(still.frame); });
  return std::move(recording_);
}

}  // namespace framelock::report
