#include <fmt/core.h>

#include "tools/cli/options.h"
#include "tools/cli/search/commands.h"
#include "tools/search/cut/cut.h"
#include "tools/verify/report/explain.h"

namespace framelock::cli {
namespace {

class CutCommand : public Command {
 public:
  Usage usage() override {
    return {"cut",
            "Make a short test from a stretch of a replay",
            {{"REPLAY", "", &path_, "A .replay or .match file", true},
             {"--from", "T", &from_, "Its first frame, or m:ss; by default, the replay's first"},
             {"--to", "T", &to_, "Its last frame, or m:ss; by default, the replay's last"},
             {"-o,--output", "X.replay", &output_, "The replay to write", true},
             set_.option(),
             replays_.force_option()}};
  }

  Exit run() override {
    const auto stretch = formats::Stretch::parse(from_, to_);
    check_ending(output_, ".replay");
    const machines::Playable playable = set_.loader().load(path_);
    set_.check_all_were_used();
    replays_.check(output_);
    formats::ReplayDraft draft = search::cut(playable, stretch);
    draft.scenario.keep(set_.overrides());
    replays_.save(draft, output_);
    fmt::print("Next: add an expect line that says what should happen, then: framelock bless {}\n",
               report::shell_word(output_));
    return Exit::ok;
  }

 private:
  std::filesystem::path path_;
  std::string from_;
  std::string to_;
  std::filesystem::path output_;
  SetOption set_;
  ReplayOutput replays_;
};

}  // namespace

void add_cut_command(Commands& commands) { add_commands<CutCommand>(commands); }

}  // namespace framelock::cli
