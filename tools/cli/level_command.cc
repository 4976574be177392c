#include <fmt/core.h>

#include "tools/cli/commands.h"
#include "tools/cli/options.h"
#include "tools/machines/levels/built_in.h"
#include "tools/verify/report/terminal.h"

namespace framelock::cli {
namespace {

void note(std::string_view text) { report::print_error(fmt::format("note: {}", text)); }

void note_starts(const sim::Level& tiles, const formats::Starts& starts) {
  for (std::size_t seat = 0; seat < starts.size(); ++seat) {
    const auto& start = starts[seat];
    if (start && !formats::is_marked_exactly(tiles, starts, seat)) {
      note(fmt::format("start {} is at {} {}, which this form cannot mark exactly", seat + 1,
                       start->x, start->y));
    }
  }
}

class PrintLevel : public Command {
 public:
  Usage usage() override {
    return {
        "level",
        "Print any level in .level form, and say how a map was read",
        {level_option(reference_),
         {"--platformer", "", &is_for_platformer_,
          "Print a map as the platformer model and cores see it, with slopes, coins and so on"}}};
  }

  Exit run() override {
    const formats::LevelFile level = levels::find(reference_).level;
    const std::string plain = formats::format_level(level.view(), level.starts);
    const std::string rich = formats::format_level(level);
    // What is printed of a map must stay a level that every model can play.
    const bool is_rich = is_for_platformer_ || !level.is_map;
    fmt::print("{}", is_rich ? rich : plain);

    for (const std::string& each : level.notes) note(each);
    note_starts(is_rich ? level.rich_view() : level.view(), level.starts);
    if (level.is_map && !level.starts[0]) note(level.why_no_start());
    if (!is_rich && rich != plain) {
      note("the platformer model and cores see more than this; --platformer prints it");
    }
    return Exit::ok;
  }

 private:
  std::string reference_;
  bool is_for_platformer_ = false;
};

}  // namespace

void add_level_command(Commands& commands) { add_commands<PrintLevel>(commands); }

}  // namespace framelock::cli
