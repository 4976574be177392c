#include <fmt/core.h>

#include "tools/base/file.h"
#include "tools/base/text.h"
#include "tools/cli/commands.h"
#include "tools/cli/options.h"
#include "tools/search/cut/cut.h"
#include "tools/verify/import/import.h"
#include "tools/verify/report/explain.h"
#include "tools/verify/report/terminal.h"

namespace framelock::cli {
namespace {

class CutCommand : public Command {
 public:
  Usage usage() override {
    return {"cut",
            "Make a short test from a stretch of a replay",
            {replay_option(path_),
             stretch_.from_option(),
             stretch_.to_option(),
             {"-o,--output", "X.replay", &output_, "The replay to write", true},
             set_.option(),
             replays_.force_option()}};
  }

  Exit run() override {
    const auto stretch = stretch_.parse();
    check_ending(output_, ".replay");
    const machines::Playable playable = set_.load_only(path_);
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
  StretchOptions stretch_;
  std::filesystem::path output_;
  SetOption set_;
  ReplayOutput replays_;
};

class ImportCommand : public Command {
 public:
  Usage usage() override {
    return {
        "import",
        "Turn a save, a match or an emulator's movie into a replay",
        {{"FILE", "", &request_.file, "A .sav, .match, .bk2, .gbmv or .vbm file", true},
         {"-o,--output", "X.replay", &output_, "The replay to write", true},
         {"--level", "LEVEL", &request_.level,
          "The level that was played, as a file or a built-in name. A movie needs this or --game"},
         {"--tuning", "TUNING", &request_.tuning,
          "The tuning that was played, as a file or a built-in name; by default, the recorded one, "
          "or friction for a movie"},
         {"--game", "GAME.toml", &request_.game, "The game file, if your own game was played"},
         {"--rom", "F.gba", &request_.rom,
          "Take a save's level and tuning from this ROM, which made the save"},
         {"--previous", "", &request_.wants_game_before,
          "Import the earlier of a save's two games, such as the one before RESTART"},
         {"--skip", "FRAMES", &skip_, "Drop this many video frames from the start of a movie"},
         set_.option(),
         replays_.force_option()}};
  }

  Exit run() override {
    check_ending(output_, ".replay");
    request_.overrides = set_.overrides();
    request_.skip = skip_;
    const importer::Imported imported = importer::import_file(request_);
    set_.loader().open(imported.draft.scenario);
    set_.check_all_were_used();
    replays_.check(output_);

    const std::string name = printable_path(request_.file);
    for (const std::string& warning : imported.warnings) {
      report::print_warning(fmt::format("{}: {}", name, warning));
    }
    if (replays_.save(imported.draft, output_,
                      ": " + counted(count_frames(imported.draft.holds), "frame"))) {
      fmt::print(
          "note: no retune or edit will reach a copy. To test your own files, name them with "
          "--level and --tuning, or in the replay's first lines\n");
    }
    if (!imported.desync_frame) return Exit::ok;
    report::print_failure(name, {fmt::format("by frame {}, the replay's state is not the one that "
                                             "was recorded",
                                             *imported.desync_frame)});
    return Exit::failed;
  }

 private:
  importer::ImportRequest request_;
  std::filesystem::path output_;
  int skip_ = 0;
  SetOption set_;
  ReplayOutput replays_;
};

}  // namespace

void add_replay_commands(Commands& commands) { add_commands<CutCommand, ImportCommand>(commands); }

}  // namespace framelock::cli
