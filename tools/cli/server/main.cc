#include <iostream>
#include <stdexcept>

#include "net/server/shell/serve.h"
#include "tools/cli/command.h"
#include "tools/play/web/page_files.h"

namespace framelock::cli {
namespace {

constexpr std::string_view summary =
    "Relay, referee and record link games, and serve the page for browsers";

secure::Url parse_public_url(const std::string& text) {
  constexpr std::size_t max_length = 200;
  if (!text.starts_with("https://") || text.find('#') != std::string::npos ||
      text.size() > max_length) {
    throw std::invalid_argument(
        "--public-url is the page's address, such as https://play.example.org/, with no # and at "
        "most 200 characters");
  }
  return secure::parse_url(text);
}

class Serve : public Command {
 public:
  Usage usage() override {
    server::Limits& limits = options_.limits;
    return {
        "",
        summary,
        {{"--listen", "ADDRESS", &listen_,
          "HOST:PORT for TCP and UDP. Host 0.0.0.0 lets other machines in, and port 0 picks a free "
          "one"},
         {"--matches", "DIR", &options_.matches, "The folder to record games in"},
         {"--metrics", "ADDRESS", &metrics_,
          "Serve /metrics and /healthz over HTTP at HOST:PORT; by default, nowhere"},
         {"--cert", "FILE", &certificate_.chain,
          "A TLS certificate and its chain, as PEM; by default, the server makes its own"},
         {"--key", "FILE", &certificate_.key, "The private key of --cert, as PEM with no password"},
         {"--state", "DIR", &options_.state,
          "The folder for the server's own certificate; by default, framelock in $XDG_STATE_HOME "
          "or ~/.local/state"},
         {"--public-url", "URL", &public_url_,
          "The page's https:// address, for invites; by default, the address that the host "
          "connected to"},
         {"--trusted-proxy", "IP", &options_.trusted_proxies,
          "A proxy that ends TLS, and names its clients in X-Forwarded-For. Repeatable"},
         {"--max-rooms", "N", &limits.rooms, "The most rooms at once", false, 1},
         {"--max-connections", "N", &limits.connections,
          "The most connections at once, of which a browser takes up to four", false, 1},
         {"--max-per-address", "N", &limits.per_address,
          "The most connections, and rooms, from one IPv4 address or IPv6 /64", false, 1},
         {"--max-watchers", "N", &limits.watchers, "The most watchers of one room", false, 0},
         {"--max-shared-roms", "MIB", &shared_rom_mebibytes_,
          "The most memory for the ROMs that hosts share, in MiB, or 0 to refuse them", false, 0}}};
  }

  Exit run() override {
    options_.listen = protocol::parse_address(listen_);
    if (!metrics_.empty()) options_.metrics = protocol::parse_address(metrics_);
    if (certificate_.chain.empty() != certificate_.key.empty()) {
      throw std::invalid_argument("give both --cert and --key; they may name the same file");
    }
    if (!certificate_.chain.empty()) options_.certificate = certificate_;
    if (!public_url_.empty()) options_.public_url = parse_public_url(public_url_);
    options_.limits.shared_rom_bytes = static_cast<std::size_t>(shared_rom_mebibytes_) << 20;
    for (const auto& [name, bytes] : web::page_files()) options_.page.push_back({name, bytes});
    server::serve(options_, std::cout);
    return Exit::ok;
  }

 private:
  server::Options options_;
  std::string listen_ = to_string(options_.listen);
  std::string metrics_;
  server::CertificateFiles certificate_;
  std::string public_url_;
  int shared_rom_mebibytes_ = static_cast<int>(options_.limits.shared_rom_bytes >> 20);
};

}  // namespace
}  // namespace framelock::cli

int main(int argc, char** argv) {
  using namespace framelock::cli;
  Program program{"framelock-server", summary};
  add_commands<Serve>(program.commands);
  return run_program(program, argc, argv);
}
