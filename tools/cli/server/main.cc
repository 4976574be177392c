#include <iostream>

#include "net/server/shell/serve.h"
#include "tools/cli/command.h"

namespace framelock::cli {
namespace {

constexpr std::string_view summary =
    "Relay, referee and record games between framelock-gba players";

class Serve : public Command {
 public:
  Usage usage() override {
    server::Limits& limits = options_.limits;
    return {
        "",
        summary,
        {{"--listen", "ADDRESS", &listen_,
          "HOST:PORT for TCP and UDP; by default 127.0.0.1:7460. Port 0 picks one"},
         {"--matches", "DIR", &options_.matches, "The folder for recordings; by default, matches"},
         {"--metrics", "ADDRESS", &metrics_, "Serve /metrics and /healthz over HTTP at HOST:PORT"},
         {"--max-rooms", "N", &limits.rooms, "The most rooms at once", false, 1},
         {"--max-connections", "N", &limits.connections, "The most connections at once", false, 1},
         {"--max-per-address", "N", &limits.per_address, "The most connections from one address",
          false, 1},
         {"--max-watchers", "N", &limits.watchers, "The most watchers of one room", false, 0}}};
  }

  Exit run() override {
    options_.listen = protocol::parse_address(listen_);
    if (!metrics_.empty()) options_.metrics = protocol::parse_address(metrics_);
    server::serve(options_, std::cout);
    return Exit::ok;
  }

 private:
  server::Options options_;
  std::string listen_ = to_string(options_.listen);
  std::string metrics_;
};

}  // namespace
}  // namespace framelock::cli

int main(int argc, char** argv) {
  using namespace framelock::cli;
  Program program{"framelock-server", summary};
  add_commands<Serve>(program.commands);
  return run_program(program, argc, argv);
}
