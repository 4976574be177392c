#include <fmt/core.h>

#include <cstdio>

#include "tools/base/error.h"
#include "tools/cli/commands.h"
#include "tools/cli/options.h"
#include "tools/formats/stretch.h"
#include "tools/inspect/debug/listener.h"
#include "tools/inspect/debug/replay_debuggee.h"
#include "tools/observe/build.h"
#include "tools/verify/report/terminal.h"

namespace framelock::cli {
namespace {

class DebugCommand : public Command {
 public:
  Usage usage() override {
    return {"debug",
            "Serve a ROM's replay to gdb, which can run it forward and backward",
            {replay_option(path_),
             {"--at", "T", &at_, "The frame to start at, or its time as m:ss"},
             {"--port", "N", &port_, "The port to listen on at 127.0.0.1, or 0 for a free one",
              false, 0, 65535},
             {"--player,--seat", "N", &player_, "The linked console to debug", false, 1},
             set_.option()}};
  }

  Exit run() override try {
    const std::uint32_t frame = formats::parse_moment("--at", at_);
    const machines::Playable playable = set_.loader().load_on_consoles(path_);
    set_.check_all_were_used();
    debug::Listener listener(static_cast<std::uint16_t>(port_));
    debug::ReplayDebuggee debuggee(playable, observe::seat_of(*playable.game, player_));
    const auto go_to_start = [&] { return debuggee.go_to(frame, [] { return false; }); };
    if (const debug::Stop stop = go_to_start(); !stop.fault.empty()) {
      report::print_warning(
          fmt::format("it starts where the game fails, before frame {}: {}", frame, stop.fault));
    }
    fmt::print("listening on 127.0.0.1:{0}\n  gdb-multiarch {1}-ex 'target remote 127.0.0.1:{0}'\n",
               listener.port(), elf_argument(*playable.game));
    std::fflush(stdout);
    while (serve(*listener.accept(), debuggee, report::print_warning) == debug::Ending::lost)
      go_to_start();
    return Exit::ok;
  } catch (const machines::Fault& fault) {
    throw InputError(path_,
                     fmt::format("the game fails before the replay begins: {}", fault.text()));
  }

 private:
  static std::string elf_argument(const machines::Game& game) {
    const auto* info = game.as<machines::DebugInfo>();
    if (info == nullptr || info->symbols() == nullptr) return "";
    return report::shell_word(info->symbols()->image().file()) + ' ';
  }

  std::filesystem::path path_;
  std::string at_ = "1";
  int port_ = 2345;
  int player_ = 1;
  SetOption set_;
};

}  // namespace

void add_debug_command(Commands& commands) { add_commands<DebugCommand>(commands); }

}  // namespace framelock::cli
