#pragma once

// Games to draw.

#include <memory>
#include <sstream>
#include <string>

#include "tests/support/scratch.h"
#include "tools/machines/live_machine.h"
#include "tools/verify/bless.h"
#include "tools/verify/report/recording.h"

namespace framelock::report {

struct Recorded {
  Recorded(Verifier played, const Excerpt& excerpt) : verifier(std::move(played)) {
    TraceRecorder trace_recorder(excerpt);
    verdict = verifier(&trace_recorder);
    recording = trace_recorder.finish();
  }

  Verifier verifier;
  verify::Verdict verdict;
  Recording recording;
};

// A runner, blessed at 1 px a frame from x = 12, that now goes 2.
struct Retuned {
  std::filesystem::path bless(std::string_view name, const std::string& steps) const {
    scratch.write("a.level", std::string(9, '\n') + ".1" + std::string(28, '.') + "\n" +
                                 std::string(30, '#') + "\n");
    auto path = scratch.write(name, "level a.level\ntuning runner\n" + steps);
    machines::Loader loader;
    verify::PendingGolden(path, loader).commit();
    return path;
  }

  Verifier verifier_of(const std::filesystem::path& path) const {
    return [this, path](verify::RowObserver* observer) {
      machines::Loader loader(overrides);
      return verify::verify_replay(path, loader, observer);
    };
  }

  Recorded record(const std::string& steps, const Excerpt& excerpt) const {
    return {verifier_of(bless("a.replay", steps)), excerpt};
  }

  testing::Scratch scratch;
  std::vector<formats::Override> overrides{formats::Override::parse("runner.run_speed=2")};
};

// A game with no level, whose columns are all ten times the frame.
class Counter : public machines::Game {
 public:
  // A pixel of a screen, as 0xBBGGRR.
  using Shader = std::uint32_t (*)(std::uint32_t frame, std::uint32_t seat, std::uint32_t pixel);
  static constexpr int screen_side = 32;

  Counter(int players, std::vector<formats::Column> columns, Shader shader = nullptr)
      : Game({.player_count = players}), columns_(std::move(columns)), shader_(shader) {}

  std::unique_ptr<machines::Machine> switch_on(const formats::StepSource&) const override {
    if (shader_ == nullptr) return std::make_unique<Run>(columns_);
    return std::make_unique<DrawingRun>(columns_, shader_);
  }
  std::vector<formats::TuningKey> keys() const override { return {}; }
  machines::GamePointer with(formats::Overrides) const override { return nullptr; }

 private:
  class Run : public machines::Machine {
   public:
    using Machine::Machine;

    void step(const sim::Pads&) override { ++frame_; }
    formats::Value read(std::size_t, std::size_t) const override {
      return {std::int64_t{10} * frame_};
    }

   protected:
    std::uint32_t frame_ = 0;
  };

  class DrawingRun : public Run, public machines::Display {
   public:
    DrawingRun(const formats::Columns& columns, Shader shader) : Run(columns), shader_(shader) {}

    std::unique_ptr<machines::LiveMachine> go_live() override { return nullptr; }
    machines::Screen screen(std::size_t seat) override {
      machines::Screen screen{screen_side, screen_side};
      for (std::uint32_t pixel = 0; pixel < screen_side * screen_side; ++pixel)
        screen.pixels.push_back(shader_(frame_, seat, pixel));
      return screen;
    }

   private:
    Shader shader_;
  };

  formats::Columns columns_;
  Shader shader_;
};

// Against a golden of one column, `n`, unless that is empty.
inline Recorded record(const machines::GamePointer& game, const std::vector<formats::Step>& steps,
                       const Excerpt& excerpt, const std::string& golden = "") {
  const auto verifier = [=](verify::RowObserver* observer) {
    machines::Playable playable{{.for_each_step = formats::source_of(steps)}, game};
    for (const formats::Step& step : steps) playable.replay.inputs.add(step);
    std::istringstream text("n\n" + golden);
    formats::TraceReader reader(text, "a.golden.csv", formats::TraceReader::Source::golden);
    verify::Verdict verdict;
    verify::compare_with({golden.empty() ? nullptr : &reader}, playable, observer, verdict);
    return verdict;
  };
  return {verifier, excerpt};
}

}  // namespace framelock::report
