// lossy_proxy PORT: relays to that port as a bad connection would, with a round trip of 150 ms, 30
// ms of jitter each way and 5% loss.

#include "tests/net/fake/random.h"
#include "tests/net/relay.h"

namespace framelock::server {
namespace {

using namespace std::chrono_literals;
using Clock = std::chrono::steady_clock;

constexpr int loss_percent = 5;

class LossyProxy final : public Relay {
 public:
  using Relay::Relay;

 private:
  // A lost segment comes late, and holds up those behind it.
  void pass_bytes(tcp::socket& to, std::string bytes) override {
    Clock::time_point& last = last_arrivals_[&to];
    last = std::max(last + 1us, arrival() + (random_.chance(loss_percent) ? 350ms : 0ms));
    at(last, [&to, bytes = std::move(bytes)] { write(to, bytes); });
  }

  void pass_datagram(udp::socket& from, const udp::endpoint& to, std::string bytes) override {
    if (random_.chance(loss_percent)) return;
    at(arrival(), [&from, to, bytes = std::move(bytes)] { send(from, to, bytes); });
  }

  Clock::time_point arrival() {
    return Clock::now() + std::chrono::milliseconds(random_.between(45, 105));
  }

  void at(Clock::time_point time, std::function<void()> action) {
    const auto timer = std::make_shared<asio::steady_timer>(io_, time);
    timer->async_wait([timer, action = std::move(action)](error_code) { action(); });
  }

  testing::Random random_{1};
  std::map<const tcp::socket*, Clock::time_point> last_arrivals_;
};

}  // namespace
}  // namespace framelock::server

int main(int, char** argv) try {
  framelock::server::LossyProxy(static_cast<std::uint16_t>(std::stoul(argv[1]))).run();
} catch (const std::exception& error) {
  fmt::print(stderr, "lossy_proxy: {}\n", error.what());
  return 1;
}
