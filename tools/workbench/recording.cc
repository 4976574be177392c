#include "tools/workbench/recording.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <optional>

#include "tools/formats/file.h"
#include "tools/formats/load_replay.h"
#include "tools/formats/trace_reader.h"
#include "tools/harness/suite.h"

namespace framelock::workbench {
using formats::Row;
namespace {

constexpr std::size_t x_column = formats::column_named("x");
constexpr std::size_t y_column = formats::column_named("y");

std::int64_t first_frame_for(const harness::Verdict& verdict, std::int64_t max_frames) {
  const std::int64_t frames = verdict.playthrough.world.frame;
  const auto& failures = verdict.playthrough.failed_expects;
  const std::int64_t of_interest = verdict.differs()  ? verdict.comparison->divergence->frame
                                   : failures.empty() ? 1
                                                      : failures.front().frame;
  return std::max<std::int64_t>(1, std::min(of_interest - max_frames / 8, frames - max_frames + 1));
}

// Keeps those of a trace's rows that fall within the window.
class Window {
 public:
  Window(Trace& trace, std::int64_t first_frame, std::int64_t max_frames)
      : trace_(trace), first_frame_(first_frame), max_frames_(max_frames) {}

  void add(std::size_t seat, const Row& row) {
    const std::int64_t offset = ++frames_[seat] - first_frame_;
    if (offset < 0 || offset >= max_frames_) return;
    trace_.players.resize(std::max(trace_.players.size(), seat + 1));
    trace_.players[seat].push_back(row);
  }

 private:
  Trace& trace_;
  std::int64_t first_frame_;
  std::int64_t max_frames_;
  std::array<std::int64_t, sim::max_players> frames_{};
};

double pixels_apart(const Row& a, const Row& b) {
  const auto apart = [&](std::size_t column) {
    return static_cast<double>(a[column]) - static_cast<double>(b[column]);
  };
  return std::hypot(apart(x_column), apart(y_column)) / sim::shown_per_pixel;
}

}  // namespace

Recording record(const harness::Verdict& verdict, formats::Overrides overrides,
                 std::int64_t max_frames) {
  Recording recording{formats::load_replay(verdict.path, overrides),
                      first_frame_for(verdict, max_frames)};
  const formats::Replay& replay = recording.replay;
  Window golden(recording.golden, recording.first_frame, max_frames);
  Window now(recording.now, recording.first_frame, max_frames);
  recording.now.columns.set();

  std::ifstream file;
  std::optional<formats::TraceReader> reader;
  if (verdict.differs()) {
    file = formats::open_file(harness::golden_path(verdict.path));
    reader.emplace(file, harness::golden_path(verdict.path));
    recording.golden.columns = reader->present();
    recording.golden_source = reader->provenance();
  }
  // Rows pair up in order, as they do for `verify`. Gives the golden's seat, if it has a row left.
  Row old_row{};
  const auto read_golden = [&](std::size_t likely_seat) -> std::optional<std::size_t> {
    if (!reader || !reader->next(old_row)) return std::nullopt;
    const std::size_t seat =
        reader->present()[formats::player_column]
            ? std::clamp<std::int64_t>(old_row[formats::player_column], 1, sim::max_players) - 1
            : likely_seat;
    golden.add(seat, old_row);
    return seat;
  };

  const std::int32_t scale = replay.game.model().scale;
  harness::play(replay, [&](const sim::World& world, const formats::Hold&) {
    for (std::size_t seat = 0; seat < world.player_count; ++seat) {
      const Row row = formats::row_of(world, seat, scale);
      now.add(seat, row);
      if (read_golden(seat) == seat && recording.golden.has_positions()) {
        recording.drift = std::max(recording.drift, pixels_apart(old_row, row));
      }
    }
  });
  for (std::size_t row = 0; read_golden(row % replay.player_count);) ++row;
  return recording;
}

sim::Point feet_of(const Row& row) {
  const auto pixels = [&](std::size_t column) {
    constexpr std::int64_t far = 1'000'000;  // a golden may have been edited to hold anything
    return static_cast<std::int32_t>(std::clamp(row[column] / sim::shown_per_pixel, -far, far));
  };
  return {pixels(x_column), pixels(y_column)};
}

std::vector<sim::Point> golden_feet(const std::filesystem::path& replay) {
  const std::filesystem::path path = harness::golden_path(replay);
  if (std::error_code ignored; !std::filesystem::exists(path, ignored)) return {};
  std::ifstream file = formats::open_file(path);
  formats::TraceReader golden(file, path);
  if (!Trace{golden.present()}.has_positions()) return {};
  std::vector<sim::Point> feet;
  for (Row row{}; golden.next(row);) feet.push_back(feet_of(row));
  return feet;
}

}  // namespace framelock::workbench
