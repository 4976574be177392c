#include <fmt/core.h>

#include <algorithm>

#include "tools/base/file.h"
#include "tools/base/text.h"
#include "tools/cli/commands.h"
#include "tools/cli/options.h"
#include "tools/formats/stretch.h"
#include "tools/inspect/why/describe.h"
#include "tools/verify/report/terminal.h"

namespace framelock::cli {
namespace {

// The frame, the player and the columns of a replay's first failure.
struct FailurePoint {
  std::uint32_t frame = 0;
  int player = 1;
  std::vector<std::string> columns = {};
};

std::optional<FailurePoint> first_failure(const verify::Verdict& verdict,
                                          const formats::Columns& columns, int players) {
  std::optional<FailurePoint> first;
  if (verdict.differs() && verdict.diverging_hold.frames > 0) {
    const verify::Divergence& divergence = verdict.comparison.value().divergence.value();
    first = {static_cast<std::uint32_t>(divergence.frame), static_cast<int>(divergence.player)};
    for (const auto& mismatch : divergence.mismatches) first->columns.push_back(mismatch.column);
  }
  for (const verify::FailedExpect& failure : verdict.playthrough.failed_expects) {
    if (first && first->frame <= failure.frame) break;
    const auto [seat, column] = formats::Subject::find(failure.subject, columns, players);
    first = {failure.frame, static_cast<int>(seat) + 1, {columns[column].name}};
  }
  return first;
}

class WhyCommand : public Command {
 public:
  Usage usage() override {
    return {"why",
            "Show the lines of a ROM that wrote a value, or where two builds first differ",
            {{"REPLAY", "", &path_, "A replay of a game with an ELF", true},
             {"NAME", "", &names_,
              "The columns or variables to explain; by default, those that fail. With --against, "
              "compare only the paths that hold one"},
             {"--at", "T", &at_,
              "The frame to explain, or its time as m:ss; by default, the first that fails. With "
              "--against, where comparing starts"},
             {"--against", "OLD.elf", &old_elf_,
              "Find the first frame on which any variable differs from this old build"},
             {"--player,--seat", "N", &player_,
              "The linked console to look at; by default, the one that fails or differs, or else 1",
              false, 1, sim::max_players},
             set_.option()}};
  }

  Exit run() override {
    if (!at_.empty()) frame_ = formats::parse_moment("--at", at_);
    const machines::Playable playable = set_.loader().load_on_consoles(path_);
    set_.check_all_were_used();
    const observe::Build build(playable.game);
    if (player_ != 0) seat_ = observe::seat_of(*playable.game, player_);
    try {
      if (!old_elf_.empty()) return compare(playable, build);
      return explain(playable, build);
    } catch (const machines::Fault& fault) {
      fmt::print("{}: {}", printable_path(path_), inspect::describe(build, fault));
      return frame_ ? Exit::failed : Exit::ok;
    }
  }

 private:
  Exit compare(const machines::Playable& playable, const observe::Build& build) const {
    const std::array builds{observe::Build(observe::OldBuild(old_elf_).of(playable.game)), build};
    fmt::print("{}",
               inspect::describe(builds, inspect::find_first_difference(playable.replay, builds,
                                                                        {seat_, frame_, names_})));
    return Exit::ok;
  }

  Exit explain(const machines::Playable& playable, const observe::Build& build) {
    machines::Playhead playhead(playable.game);
    const formats::Columns& columns = playhead.columns();
    std::vector<inspect::NamedValue> values = inspect::find_values(build, columns, names_);
    if (!frame_) {
      FailurePoint failure = find_failure(playable, columns);
      const auto* info = playable.game->as<machines::DebugInfo>();
      std::erase_if(failure.columns,
                    [&](const auto& name) { return info->parts_of(name).empty(); });
      if (names_.empty()) values = inspect::find_values(build, columns, failure.columns);
      frame_ = failure.frame;
      if (!seat_) seat_ = observe::seat_of(*playable.game, failure.player);
    }
    if (values.empty())
      throw InputError(playable.game->traits().file, "it has no watch; name a variable");
    observe::Rerun rerun(playable, {.can_rewind = true});
    const observe::TickWrites tick =
        observe::find_writes(rerun, seat_.value_or(0), rerun.ticks_after(frame_.value()),
                             watches_of(values), &build.symbols());
    fmt::print("{}, frame {}{}:\n{}", printable_path(path_), frame_.value(),
               playhead.seats() > 1 ? fmt::format(", player {}", seat_.value_or(0) + 1) : "",
               inspect::describe(build, values, tick));
    if (const std::string advice = build.symbols().advice_on_dwarf(); !advice.empty())
      report::print_warning(
          fmt::format("{} {}", printable_path(build.symbols().image().file()), advice));
    return Exit::ok;
  }

  // Throws the replay's Fault, if nothing fails before that.
  FailurePoint find_failure(const machines::Playable& playable, const formats::Columns& columns) {
    const verify::Verdict verdict = verify::verify_replay(path_, set_.loader());
    if (verdict.error) throw InputError(*verdict.error);
    const auto failure = first_failure(verdict, columns, playable.game->traits().player_count);
    if (failure && failure->frame > 0) return *failure;
    if (verdict.playthrough.fault) throw machines::Fault(*verdict.playthrough.fault);
    throw InputError(path_, fmt::format("{}; give --at FRAME, or --against OLD.elf",
                                        verdict.result() == verify::Verdict::Result::passed
                                            ? "it passes, so no frame is to blame"
                                            : "no value fails on any frame (" +
                                                  report::explain(verdict).headline + ")"));
  }

  std::filesystem::path path_;
  std::vector<std::string> names_;
  std::string at_;
  std::filesystem::path old_elf_;
  int player_ = 0;
  SetOption set_;
  std::optional<std::uint32_t> frame_;
  std::optional<std::size_t> seat_;
};

}  // namespace

void add_why_command(Commands& commands) { add_commands<WhyCommand>(commands); }

}  // namespace framelock::cli
