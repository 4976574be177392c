#include <fmt/core.h>

#include "tools/cli/commands.h"
#include "tools/cli/options.h"
#include "tools/levels/built_in.h"
#include "tools/report/terminal.h"

namespace framelock::cli {
namespace {

class PrintLevel : public Command {
 public:
  Usage usage() override {
    return {"level", "Print any level in .level form", {level_option(reference_)}};
  }

  Exit run() override {
    const formats::LevelFile level = levels::find(reference_).level;
    fmt::print("{}", formats::format_level(level));
    for (std::size_t seat = 0; seat < level.starts.size(); ++seat) {
      const auto& start = level.starts[seat];
      if (start && !formats::is_marked_exactly(level.view(), level.starts, seat)) {
        report::print_error(
            fmt::format("note: start {} is at {} {}, which this form cannot mark exactly", seat + 1,
                        start->x, start->y));
      }
    }
    return Exit::ok;
  }

 private:
  std::string reference_;
};

}  // namespace

void add_level_command(Commands& commands) { add_commands<PrintLevel>(commands); }

}  // namespace framelock::cli
