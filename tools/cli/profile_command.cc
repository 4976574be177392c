#include <fmt/core.h>

#include <optional>

#include "tools/base/file.h"
#include "tools/cli/commands.h"
#include "tools/cli/outputs.h"
#include "tools/cli/rom_suite_options.h"
#include "tools/formats/game_file.h"
#include "tools/inspect/profile/formats.h"
#include "tools/inspect/suite/layout.h"
#include "tools/machines/rom/rom_files.h"

namespace framelock::cli {
namespace {

using inspect::SuiteProfile;

class ProfileCommand : public Command {
 public:
  Usage usage() override {
    return {
        "profile", "Show where a ROM's cycles go in the replays, and its worst frames",
        options_.options_with(
            {{"--against", "OLD.elf", &against_,
              "Also show which functions got slower or faster since this old build"},
             {"--folded", "FILE", &folded_, "Also write folded stacks, for flame graph tools"},
             {"--report", "FILE", &page_, "Also write an HTML page with a flame graph"},
             {"--at", "T", &at_, "Count only this frame, or time as m:ss; by default, every frame"},
             stretch_.from_option(),
             stretch_.to_option(),
             {"--top", "N", &most_rows_, "How many functions to list", false, 1}},
            "The linked console to profile; by default, 1")};
  }

  Exit run() override {
    const formats::Stretch frames = stretch();
    check_outputs();
    const inspect::RomSuite suite = options_.load();
    warn_of_stale_builds(suite);
    const std::optional<SuiteProfile> old = profile_old_build(suite, frames);
    const SuiteProfile now =
        SuiteProfile::of(suite, options_.play_options(report::StatusLine()), frames);
    std::vector troubles = suite.troubles;
    troubles.insert(troubles.end(), now.troubles.begin(), now.troubles.end());
    if (now.frames == 0) {
      if (troubles.empty()) throw InputError(options_.paths.front(), "there is no frame to count");
      return print_troubles(troubles);
    }
    const SuiteProfile* before = old && old->frames > 0 ? &*old : nullptr;
    Exit exit = Exit::ok;
    write_then_print(
        [&] {
          check_outputs();  // now that every input is known
          if (!folded_.empty()) write_file(folded_, to_folded(now));
          if (!page_.empty()) write_file(page_, to_html(now, before, shell_words(), troubles));
        },
        [&] {
          if (old) warn_of_troubles(*old);
          exit = print_troubles(troubles);
          fmt::print("{}", to_text(now, before, static_cast<std::size_t>(most_rows_)));
        });
    return exit;
  }

 private:
  formats::Stretch stretch() const {
    if (at_.empty()) return stretch_.parse();
    if (stretch_.is_given()) throw InputError("give --at, or else --from and --to");
    const std::uint32_t frame = formats::parse_moment("--at", at_);
    return {frame, frame};
  }

  void check_outputs() const {
    check_output(folded_, ".folded");
    check_output(page_, ".html");
  }

  static void warn_of_stale_builds(const inspect::RomSuite& suite) {
    for (const observe::Build& build : suite.builds) {
      const auto files =
          machines::RomFiles::of(formats::load_game_file(build.game()->traits().file));
      if (files->staleness) report::print_warning(*files->staleness);
    }
  }

  std::optional<SuiteProfile> profile_old_build(const inspect::RomSuite& suite,
                                                formats::Stretch frames) const {
    if (against_.empty()) return std::nullopt;
    observe::OldBuild old(against_);
    return SuiteProfile::of(suite, options_.play_options(report::StatusLine()), frames, &old);
  }

  // The old build's crash may be the very thing that was mended, so it fails nothing.
  void warn_of_troubles(const SuiteProfile& old) const {
    for (const inspect::RomSuite::Trouble& trouble : old.troubles)
      report::print_warning(fmt::format("in {}, {}", printable_path(against_), describe(trouble)));
  }

  std::string shell_words() {
    const int player = options_.player;
    return options_.shell_words() + (player > 1 ? fmt::format(" --player {}", player) : "");
  }

  RomSuiteOptions options_;
  std::filesystem::path against_;
  std::filesystem::path folded_;
  std::filesystem::path page_;
  std::string at_;
  StretchOptions stretch_;
  int most_rows_ = 20;
};

}  // namespace

void add_profile_command(Commands& commands) { add_commands<ProfileCommand>(commands); }

}  // namespace framelock::cli
