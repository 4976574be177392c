// server_load SERVER [ROOMS]: how many four-player rooms one framelock-server holds, on loopback.

#include <fmt/core.h>
#include <sched.h>
#include <sys/resource.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <cstdio>
#include <ctime>
#include <fstream>
#include <string>

#include "tests/support/scratch.h"
#include "tools/bench/net/crowd.h"

namespace framelock::bench {
namespace {

using namespace std::chrono_literals;
using Milliseconds = std::chrono::duration<double, std::milli>;

constexpr Time warm_up = 1s;
constexpr Time measured = 5s;
constexpr int aim_rooms = 250;
constexpr int most_rooms = 1000;
constexpr int step_rooms = 50;

// Left alone, the scheduler draws two processes that wake each other onto one core.
void pin_apart(pid_t server) {
  static const cpu_set_t allowed = [] {
    cpu_set_t cores;
    sched_getaffinity(0, sizeof cores, &cores);
    return cores;
  }();
  cpu_set_t own{};
  CPU_SET(sched_getcpu(), &own);
  cpu_set_t others;
  CPU_XOR(&others, &allowed, &own);
  sched_setaffinity(0, sizeof own, &own);
  sched_setaffinity(server, sizeof others, &others);
}

class ServerProcess {
 public:
  explicit ServerProcess(const std::string& program) {
    setenv("PROGRAM", program.c_str(), 1);
    setenv("FOLDER", folder_.path().c_str(), 1);
    output_ = popen(R"(echo $$; exec "$PROGRAM" --listen 127.0.0.1:0 --matches "$FOLDER" \
                       --max-per-address 4096 2>"$FOLDER/log")",
                    "r");
    if (std::fscanf(output_, "%d listening on 127.0.0.1:%hu", &pid_, &port_) != 2) {
      throw std::runtime_error("the server did not start");
    }
    pin_apart(pid_);
  }

  ServerProcess(const ServerProcess&) = delete;

  ~ServerProcess() {
    kill(pid_, SIGTERM);
    pclose(output_);
  }

  std::uint16_t port() const { return port_; }

  Time cpu_time() const {
    clockid_t clock{};
    timespec spent{};
    clock_getcpuclockid(pid_, &clock);
    clock_gettime(clock, &spent);
    return std::chrono::seconds(spent.tv_sec) + Time(spent.tv_nsec / 1000);
  }

  double peak_megabytes() const {
    std::ifstream status(fmt::format("/proc/{}/status", pid_));
    std::string word;
    while (status >> word && word != "VmHWM:") continue;
    double kilobytes = 0;
    status >> kilobytes;
    return kilobytes / 1000;
  }

 private:
  testing::Scratch folder_;
  std::FILE* output_ = nullptr;
  pid_t pid_ = 0;
  std::uint16_t port_ = 0;
};

struct Result {
  double rate = 0;  // percent of the frames that were due
  double p50_ms = 0;
  double p99_ms = 0;
  double megabytes = 0;
  double cpu = 0;  // percent of a core
};

Result run_once(const std::string& program, int rooms) {
  const ServerProcess server(program);
  Crowd crowd(server.port(), rooms, warm_up + measured);
  crowd.play(warm_up);
  const Time cpu_before = server.cpu_time();
  Tally tally = crowd.play(measured);
  const double cpu = 100.0 * (server.cpu_time() - cpu_before) / measured;

  std::ranges::sort(tally.relay_times);
  const auto percentile = [&](std::size_t percent) {
    return Milliseconds(tally.relay_times.at(tally.relay_times.size() * percent / 100)).count();
  };
  return {100.0 * static_cast<double>(tally.frames_played) / static_cast<double>(tally.frames_due),
          percentile(50), percentile(99), server.peak_megabytes(), cpu};
}

// Returns whether the server met every aim, in the run with the median p99.
bool holds(const std::string& program, int rooms) {
  std::array<Result, 5> runs;
  for (Result& run : runs) run = run_once(program, rooms);
  std::ranges::sort(runs, {}, &Result::p99_ms);
  const Result& median = runs[runs.size() / 2];
  const bool held = median.rate >= 99.5 && median.p99_ms < 5 && median.megabytes < 200;
  fmt::print("{:5} {:10.1f}% {:7.2f} ms {:7.2f} ms {:5.1f} to {:4.1f} {:5.0f} MB {:5.0f}%  {}\n",
             rooms, median.rate, median.p50_ms, median.p99_ms, runs.front().p99_ms,
             runs.back().p99_ms, median.megabytes, median.cpu, held ? "held" : "not held");
  std::fflush(stdout);
  return held;
}

void measure(const std::string& program) {
  holds(program, 1);
  int rooms = aim_rooms;
  if (holds(program, rooms)) {
    while (rooms < most_rooms && holds(program, rooms + step_rooms)) rooms += step_rooms;
  } else {
    do rooms -= step_rooms;
    while (rooms > 0 && !holds(program, rooms));
  }
  fmt::print("\nmost rooms held: {} (aim: {})\n", rooms, aim_rooms);
}

}  // namespace
}  // namespace framelock::bench

int main(int argc, char** argv) try {
  using namespace framelock::bench;
  rlimit files{};
  getrlimit(RLIMIT_NOFILE, &files);
  files.rlim_cur = files.rlim_max;
  setrlimit(RLIMIT_NOFILE, &files);

  fmt::print(
      "Aim: 250 rooms at full frame rate, p99 under 5 ms, under 200 MB. Baseline: 1 room.\n"
      "Relay time is from one player's send to another's read, so it includes the crowd's "
      "delays.\n"
      "Each row is the run of five with the median p99.\n\n"
      "rooms  frame rate  relay p50  relay p99   p99 of all   memory    CPU\n");
  if (argc > 2) {
    holds(argv[1], std::clamp(std::stoi(argv[2]), 1, most_rooms));
  } else {
    measure(argv[1]);
  }
} catch (const std::exception& error) {
  fmt::print(stderr, "server_load: {}\n", error.what());
  return 1;
}
