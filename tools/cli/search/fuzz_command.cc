#include <fmt/core.h>

#include <utility>

#include "tools/base/text.h"
#include "tools/cli/commands.h"
#include "tools/cli/options.h"
#include "tools/cli/search/budget_options.h"
#include "tools/search/fuzz/describe.h"
#include "tools/verify/report/terminal.h"

namespace framelock::cli {
namespace fs = std::filesystem;
namespace {

class FuzzCommand : public Command {
 public:
  Usage usage() override {
    return {
        "fuzz", "Play random inputs until an invariant breaks, and shrink them",
        game_.options_for_any_game(budget_.options_with({
            {"--never", "CONDITION", &nevers_,
             "Also fail if this ever holds, such as 'y < 16'. Repeatable"},
            {"-o,--output", "FILE", &output_, "Write a failure's inputs to this .replay file"},
            {"--seed", "N", &seed_, "The seed of the random inputs", false, 0, UINT32_MAX},
            {"--frames", "N", &frames_, "How many frames to play in all", false, 1,
             100'000'000'000},
            {"--players", "N", &players_, "How many players, up to 4", false, 1, sim::max_players},
            jobs_option(jobs_),
            replays_.force_option(),
        }))};
  }

  Exit run() override {
    formats::ReplayDraft draft{game_.load(players_)};
    const machines::GamePointer game = game_.open(draft.scenario);
    replays_.check(output_);
    const auto [finding, frames] = search(game);
    if (!finding) {
      fmt::print(
          "nothing broke in {} from seed {}{}\n", counted(frames, "frame"), seed_,
          std::cmp_less(frames, frames_) ? ", which is all that the --time-limit allowed" : "");
      return Exit::ok;
    }
    fmt::print("{} seed {}: {}", report::coloured(report::Tone::bad, "FAIL"), seed_,
               describe(*finding, players_));
    fill_draft(draft, *finding);
    if (!output_.empty() && !draft.holds.empty()) replays_.save(draft, output_);
    return Exit::failed;
  }

 private:
  search::FuzzResult search(const machines::GamePointer& game) const {
    const report::StatusLine status;
    search::FuzzOptions options{.seed = static_cast<std::uint64_t>(seed_),
                                .frames = static_cast<std::uint64_t>(frames_),
                                .budget = budget_.budget(game->traits(), jobs_)};
    for (const std::string& text : nevers_)
      options.nevers.push_back(formats::Condition::parse(text));
    options.on_progress = [&](std::uint64_t played) {
      status.show(fmt::format("fuzzing {}/{}", played, frames_));
    };
    return search::fuzz(game, options);
  }

  ScenarioOptions game_;
  std::vector<std::string> nevers_;
  fs::path output_;
  ReplayOutput replays_;
  std::int64_t seed_ = 1;
  std::int64_t frames_ = 5'000'000;
  int players_ = 1;
  BudgetOptions budget_{Timed::if_slow};
  int jobs_ = 0;
};

}  // namespace

void add_fuzz_command(Commands& commands) { add_commands<FuzzCommand>(commands); }

}  // namespace framelock::cli
