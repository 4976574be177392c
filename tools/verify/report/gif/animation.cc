#include "tools/verify/report/gif/animation.h"

#include <fmt/core.h>

#include "tools/verify/report/gif/colours.h"
#include "tools/verify/report/gif/encoder.h"
#include "tools/verify/report/gif/path_plot.h"

namespace framelock::report {
namespace {

constexpr int closing_pause = 100;  // centiseconds

// Puts pictures into a GIF at their times.
class Sequencer {
 public:
  Sequencer(const Recording& recording, int zoom)
      : last_(static_cast<int>(recording.now.frames(0)) - 1), encoder_(zoom) {}

  int last() const { return last_; }

  // The last frame is always shown.
  bool shows(std::int64_t index) const {
    return index == last_ || (index >= 0 && index < last_ && index % frames_per_picture == 0);
  }

  void add(int index, const Picture& picture) {
    encoder_.add(picture, index == last_ ? closing_pause : centiseconds_of(index));
  }

  std::string finish() { return encoder_.finish(); }

 private:
  int last_;
  GifEncoder encoder_;
};

Picture side_by_side(std::span<const machines::Screen> screens) {
  constexpr int gap = 4;
  const int width = screens.front().width;
  const int height = screens.front().height;
  Picture picture(static_cast<int>(screens.size()) * (width + gap) - gap, height, colours::sky);
  for (int left = 0; const machines::Screen& screen : screens) {
    picture.paste({left, 0, width, height}, screen.pixels);
    left += width + gap;
  }
  return picture;
}

// Captures the game's own screens on the frames of a recording.
class ScreenSampler final : public verify::RowObserver {
 public:
  explicit ScreenSampler(const Recording& recording)
      : first_frame_(recording.first_frame),
        sequencer_(recording, /*zoom=*/recording.now.players.size() > 2 ? 1 : 2) {}

  void begin(const machines::Playable&, machines::Playhead& playhead,
             const formats::TraceReader*) override {
    playhead_ = &playhead;
  }

  using RowObserver::add;
  void add(const verify::Pairing& pairing) override {
    if (pairing.now.empty() || pairing.seat != 0) return;
    const std::int64_t index = playhead_->frame() - first_frame_;
    if (!sequencer_.shows(index)) return;
    const Still still = Still::of(*playhead_);
    if (!still.screens.empty())
      sequencer_.add(static_cast<int>(index), side_by_side(still.screens));
  }

  std::string finish() { return sequencer_.finish(); }

 private:
  std::int64_t first_frame_;
  Sequencer sequencer_;
  machines::Playhead* playhead_ = nullptr;
};

}  // namespace

std::string to_gif(const verify::Verdict& verdict, const Recording& recording,
                   const Verifier& verifier) {
  if (recording.has_screens) {
    ScreenSampler sampler(recording);
    if (const auto error = verifier(&sampler).error) throw InputError(*error);
    return sampler.finish();
  }
  const Trace& trace = recording.now;
  if (trace.has_positions()) {
    PathPlotter plotter(recording, verdict);
    Sequencer sequencer(recording, /*zoom=*/2);
    for (int index = 0; index <= sequencer.last(); ++index) {
      if (sequencer.shows(index)) sequencer.add(index, plotter.take(index));
    }
    return sequencer.finish();
  }
  throw InputError(
      verdict.path,
      fmt::format("a GIF draws the columns x and y, and its game has no {}; an .html page plots "
                  "the columns that it has",
                  trace.find("x")   ? "y"
                  : trace.find("y") ? "x"
                                    : "x or y"));
}

}  // namespace framelock::report
