// server_load SERVER [ROOMS [windows|browsers|flood]]: what four-player rooms cost a
// framelock-server, on loopback.

#include <fmt/core.h>
#include <sched.h>
#include <sys/resource.h>

#include <algorithm>
#include <array>
#include <cstdio>
#include <ctime>
#include <filesystem>
#include <fstream>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "tests/support/scratch.h"
#include "tools/base/process/child.h"
#include "tools/dev/bench/net/crowd.h"
#include "tools/dev/bench/net/echo.h"
#include "tools/dev/bench/net/flood.h"

namespace framelock::bench {
namespace {

using namespace std::chrono_literals;
using Milliseconds = std::chrono::duration<double, std::milli>;

constexpr Time warm_up = 1s;
constexpr Time measured = 5s;
constexpr Time longest_warm_up = 15s;  // for browsers to open their lanes
constexpr int flood_per_second = 1000;
constexpr int most_rooms = 1000;
constexpr std::size_t run_count = 3;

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
  for (const auto& thread :
       std::filesystem::directory_iterator(fmt::format("/proc/{}/task", server))) {
    sched_setaffinity(std::stoi(thread.path().filename()), sizeof others, &others);
  }
}

Time cpu_time_of(pid_t process) {
  clockid_t clock{};
  timespec spent{};
  clock_getcpuclockid(process, &clock);
  clock_gettime(clock, &spent);
  return std::chrono::seconds(spent.tv_sec) + Time(spent.tv_nsec / 1000);
}

// Each is a percentage of one core.
double load_of(pid_t process, const std::function<void()>& play_measured) {
  const Time before = cpu_time_of(process);
  play_measured();
  return 100.0 * (cpu_time_of(process) - before) / measured;
}

struct Load {
  std::string_view name;
  Kind kind = Kind::windows;
  bool is_flooded = false;
};

constexpr Load windows{"windows"};
constexpr Load browsers{"browsers", Kind::browsers};
constexpr Load flooded{"flood", Kind::windows, /*is_flooded=*/true};

class ServerProcess {
 public:
  ServerProcess(const std::string& program, bool has_rsa_key)
      : child_({.words = {"/bin/sh", "-ec",
                          fmt::format("{}{}", has_rsa_key ? make_rsa_key : "", command), program,
                          folder_.path()}}) {
    std::string line(64, '\0');
    child_.read(line, process::Clock::now() + 60s);
    if (!line.starts_with("listening on")) throw std::runtime_error("the server did not start");
    port_ = static_cast<std::uint16_t>(std::stoi(line.substr(line.find(':') + 1)));
    pin_apart(pid());
  }

  pid_t pid() const { return child_.id(); }
  std::uint16_t port() const { return port_; }

  double peak_megabytes() const {
    std::ifstream status(fmt::format("/proc/{}/status", pid()));
    std::string word;
    while (status >> word && word != "VmHWM:") continue;
    double kilobytes = 0;
    status >> kilobytes;
    return kilobytes / 1000;
  }

 private:
  // Its log goes to a file, as nothing would drain a pipe during the run.
  static constexpr std::string_view command =
      R"(exec "$0" --listen 127.0.0.1:0 --matches "$1" --state "$1" --max-connections 30000 2>"$1/log")";
  // No key in common use is slower to sign with.
  static constexpr std::string_view make_rsa_key =
      R"(openssl req -x509 -newkey rsa:4096 -noenc -subj /CN=x -keyout - >"$1/server.pem" 2>"$1/log";)";

  testing::Scratch folder_;
  process::Child child_;
  std::uint16_t port_ = 0;
};

struct Result {
  double rate = 0;  // percent of the frames that were due
  double p50_ms = 0;
  double p99_ms = 0;
  double megabytes = 0;
  double cpu = 0;  // percent of a core
  Traffic up;
  Traffic down;
};

Result run_once(const std::string& program, const Load& load, int rooms) {
  const ServerProcess server(program, load.is_flooded);
  Crowd crowd(server.port(), load.kind, rooms, longest_warm_up + measured);
  crowd.play(warm_up);
  for (Time spent = warm_up; spent < longest_warm_up && !crowd.has_all_lanes(); spent += warm_up) {
    crowd.play(warm_up);
  }
  if (!crowd.has_all_lanes()) fmt::print("       in this run, some lanes never opened\n");
  std::optional<Flood> flood;
  if (load.is_flooded) flood.emplace(server.port(), flood_per_second);
  Tally tally;
  const double cpu = load_of(server.pid(), [&] { tally = crowd.play(measured); });

  std::ranges::sort(tally.relay_times);
  const auto percentile = [&](std::size_t percent) {
    return Milliseconds(tally.relay_times.at(tally.relay_times.size() * percent / 100)).count();
  };
  return {100.0 * static_cast<double>(tally.frames_played) / static_cast<double>(tally.frames_due),
          percentile(50),
          percentile(99),
          server.peak_megabytes(),
          cpu,
          tally.up,
          tally.down};
}

void measure(const Load& load, int rooms, const std::string& program) {
  std::vector<Result> runs;
  while (runs.size() < run_count) runs.push_back(run_once(program, load, rooms));
  std::ranges::sort(runs, {}, &Result::cpu);
  const Result& median = runs[runs.size() / 2];
  fmt::print("{:5}  {:<9} {:7.3f}% {:5.0f}% {:10.2f} {:10.1f}% {:7.2f} ms {:7.2f} ms {:5.0f} MB\n",
             rooms, load.name, median.cpu / rooms, median.cpu,
             static_cast<double>(median.down.datagrams) / static_cast<double>(median.up.datagrams),
             median.rate, median.p50_ms, median.p99_ms, median.megabytes);
  std::fflush(stdout);
  if (load.is_flooded) return;

  Echo echo(median.up, median.down, measured);
  pin_apart(echo.pid());
  const double cpu = load_of(echo.pid(), [&] { echo.play(); });
  fmt::print("{:5}  {:<9} {:7.3f}% {:5.0f}%   the server takes {:.2f} times that\n", rooms,
             "bare echo", cpu / rooms, cpu, median.cpu / cpu);
  std::fflush(stdout);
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
      "Baseline: a bare echo that takes and sends as many datagrams, of the same sizes.\n"
      "Relay time is from one player's send to another's read, so it includes the crowd's "
      "delays.\n"
      "Each of the server's rows is the run of three with the median CPU time.\n"
      "A flood is of {} handshakes a second against an RSA-4096 key, on the games' own core.\n\n"
      "rooms            per room    CPU  out per in  frame rate  relay p50  relay p99   memory\n",
      flood_per_second);
  if (argc > 2) {
    for (const Load& load : {windows, browsers, flooded}) {
      if (load.name != (argc > 3 ? argv[3] : windows.name)) continue;
      measure(load, std::clamp(std::stoi(argv[2]), 1, most_rooms), argv[1]);
    }
  } else {
    for (const int rooms : {1, 200, 400}) measure(windows, rooms, argv[1]);
    for (const int rooms : {50, 200}) measure(browsers, rooms, argv[1]);
    measure(flooded, 50, argv[1]);
  }
} catch (const std::exception& error) {
  fmt::print(stderr, "server_load: {}\n", error.what());
  return 1;
}
