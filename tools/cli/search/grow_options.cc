#include "tools/cli/search/grow_options.h"

#include <fmt/core.h>

#include <set>
#include <utility>

#include "tools/base/error.h"
#include "tools/base/file.h"
#include "tools/base/text.h"
#include "tools/search/grow/save.h"
#include "tools/verify/suite.h"

namespace framelock::cli {
namespace {

void print_growth(const search::Growth& growth, std::span<const search::SavedReplay> saved,
                  std::uint64_t seed) {
  std::size_t replays = 0;
  std::size_t lines = 0;
  for (std::size_t i = 0; i < saved.size(); ++i) {
    if (!growth.replays[i].failure.empty() || saved[i].refusal) continue;
    const std::size_t count = growth.replays[i].new_lines.size();
    fmt::print("wrote {}, which runs {}\n", printable_path(saved[i].path),
               counted(count, "new line"));
    ++replays;
    lines += count;
  }
  for (std::size_t i = 0; i < saved.size(); ++i) {
    const auto& [path, is_new, refusal] = saved[i];
    if (growth.replays[i].failure.empty() && !refusal) continue;
    const std::string what = !refusal         ? growth.replays[i].failure
                             : refusal->error ? refusal->error->what()
                                              : report::explain(*refusal).headline;
    fmt::print("{} {}\n  It is {}kept where no suite runs it. See it: framelock run {}\n",
               report::coloured(report::Tone::bad, "FOUND"), what, is_new ? "" : "already ",
               report::shell_word(path));
  }
  fmt::print("grew {} in {} of search from seed {}: {} of {} lines were run, and now {} are\n\n",
             counted(replays, "replay"), counted(growth.frames, "frame"), seed,
             growth.lines_run_before, growth.line_count, growth.lines_run_before + lines);
}

}  // namespace

std::vector<Option> GrowOptions::options_with(std::vector<Option> own) {
  own.insert(
      own.end(),
      {{"--grow", "DIR", &folder_,
        "First search for inputs that run new lines, and write them into this folder as replays"},
       {"--frames", "N", &frames_, "With --grow, the frames of random play; by default, 60000",
        false, 1, 100'000'000'000},
       {"--seed", "N", &seed_, "With --grow, the seed of the random inputs; by default, 1", false,
        0, UINT32_MAX}});
  return budget_.options_with(std::move(own));
}

void GrowOptions::run(RomSuiteOptions& suite, const search::LineScope& scope) {
  if (folder_.empty()) {
    if (seed_ < 0 && frames_ < 0 && !budget_.is_time_limit_given()) return;
    throw InputError("--frames, --seed and --time-limit are for --grow DIR");
  }
  if (suite.player != 0)
    throw InputError("--grow counts the lines of every console; drop --player");
  std::error_code ignored;
  if (exists(folder_, ignored) && !is_directory(folder_, ignored))
    throw InputError(folder_, "is a file, and --grow needs a folder");

  // What an earlier search has written is not searched for again.
  add_folder_to(suite);
  const auto loaded = inspect::RomSuite::load(
      verify::find_suite(suite.paths).replays, suite.set.loader(), suite.jobs,
      [&](const observe::Build& build) { build.lines(scope.with_libraries); });
  // This throws for a misspelt key before the long work. Its warnings come later.
  suite.set.loader().unused_overrides();
  std::vector<std::vector<machines::Playable>> by_build(loaded.builds.size());
  for (const auto& [playable, start] : loaded.replays) {
    by_build[loaded.starts[start].build].emplace_back(playable).replay.scenario.keep(
        suite.set.overrides());
  }
  for (const auto& replays : by_build) {
    grow_build(replays, suite.jobs, scope);
    budget_.restart();
  }
  add_folder_to(suite);
}

void GrowOptions::add_folder_to(RomSuiteOptions& suite) const {
  if (std::error_code ignored; !is_directory(folder_, ignored)) return;
  // A path may hold the folder under another spelling.
  std::set<std::filesystem::path> known;
  for (const auto& replay : verify::list_suite(suite.paths).replays)
    known.insert(real_path(replay));
  for (const auto& replay : verify::list_suite({&folder_, 1}).replays) {
    if (!known.contains(real_path(replay))) suite.paths.push_back(replay);
  }
}

void GrowOptions::grow_build(std::span<const machines::Playable> replays, int jobs,
                             const search::LineScope& scope) const {
  constexpr double share_for_random_play = 0.5;
  const machines::Traits& traits = replays.front().game->traits();
  search::GrowthOptions options{
      .scope = scope,
      .budget = budget_.budget(traits, jobs),
      .may_explore = budget_.budget(traits, jobs, share_for_random_play).has_time};
  if (seed_ >= 0) options.seed = seed_;
  if (frames_ >= 0) options.frames = frames_;

  search::Growth growth;
  std::vector<search::SavedReplay> saved;
  {
    const report::StatusLine status;
    options.on_progress = [&](std::string_view text) { status.show(text); };
    growth = search::grow(replays, options);
    status.show("blessing");
    saved = search::save_grown(growth.replays, folder_, jobs);
  }
  print_growth(growth, saved, options.seed);
}

}  // namespace framelock::cli
