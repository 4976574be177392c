// The server's log and disk, each stalled behind a pipe that is full.

#include <fcntl.h>
#include <unistd.h>

#include <array>
#include <cstdlib>
#include <fstream>
#include <iterator>
#include <thread>

#include "net/server/threads/log.h"
#include "net/server/threads/match_folder.h"
#include "third_party/catch2.h"

namespace framelock::server {
namespace {

namespace fs = std::filesystem;
using namespace std::chrono_literals;

// Takes the place of an open descriptor. Writes to it wait until it is drained.
class Blockage {
 public:
  explicit Blockage(int descriptor) {
    REQUIRE(pipe2(ends_.data(), O_NONBLOCK) == 0);
    while (write(ends_[1], "\0", 1) == 1) continue;
    fcntl(ends_[1], F_SETFL, 0);
    dup2(ends_[1], descriptor);
  }

  // Returns all that has got through so far.
  const std::string& drain() {
    for (char byte = 0; read(ends_[0], &byte, 1) == 1;) {
      if (byte != 0) text_ += byte;
    }
    return text_;
  }

 private:
  std::array<int, 2> ends_{};
  std::string text_;
};

void await(const std::function<bool()>& condition) {
  const auto deadline = std::chrono::steady_clock::now() + 30s;
  while (!condition()) {
    if (std::chrono::steady_clock::now() > deadline) FAIL("the condition never came true");
    std::this_thread::sleep_for(1ms);
  }
}

int descriptor_of(const fs::path& path) {
  for (const auto& entry : fs::directory_iterator("/proc/self/fd")) {
    if (std::error_code gone; fs::equivalent(entry, path, gone)) {
      return std::stoi(entry.path().filename());
    }
  }
  return -1;
}

struct Disk {
  ServerIo::Append create(const std::string& name) {
    return matches.create(folder / name, [this, name](std::uint32_t frame, std::error_code why) {
      failures += name + " after " + std::to_string(frame) + ": " + why.message();
    });
  }

  std::string contents(const std::string& name) const {
    std::ifstream file(folder / name);
    return {std::istreambuf_iterator<char>(file), {}};
  }

  fs::path folder =
      fs::path(std::getenv("TEST_TMPDIR")) / Catch::getResultCapture().getCurrentTestName();
  MatchFolder matches{folder, 1000};
  std::string failures;
};

TEST_CASE_METHOD(Disk, "appends reach their files in order, which are then closed") {
  {
    const ServerIo::Append first = create("a");
    const ServerIo::Append second = create("b");
    for (const char* text : {"1", "2", "3"}) {
      first(text, 0);
      second(text, 0);
    }
  }
  REQUIRE(matches.finish(1min));
  CHECK(contents("a") == "123");
  CHECK(contents("b") == "123");
  CHECK(descriptor_of(folder / "a") == -1);
}

TEST_CASE_METHOD(Disk, "a stalled disk makes nobody wait, and a full queue leaves no gap") {
  const ServerIo::Append append = create("a");
  append("header", 0);
  await(matches.when_written());
  Blockage disk(descriptor_of(folder / "a"));

  append(std::string(400, '1'), 0);
  append(std::string(400, '2'), 30);
  append(std::string(400, '3'), 60);
  append("4", 90);
  CHECK_FALSE(matches.when_written()());
  CHECK_FALSE(matches.finish(10ms));
  CHECK(failures == "a after 60: No buffer space available");

  disk.drain();
  REQUIRE(matches.finish(1min));
  CHECK(disk.drain() == std::string(400, '1') + std::string(400, '2'));
}

TEST_CASE_METHOD(Disk, "a file that cannot be made is reported once, and replaces none") {
  std::ofstream(folder / "a") << "old";
  const ServerIo::Append append = create("a");
  append("new", 0);
  append("more", 30);
  REQUIRE(matches.finish(1min));
  CHECK(failures == "a after 0: File exists");
  CHECK(contents("a") == "old");
}

TEST_CASE("a log that nobody reads drops its oldest lines, counts them, and says so later") {
  const int original = dup(STDERR_FILENO);
  Blockage reader(STDERR_FILENO);
  Log log(8);
  for (int line = 1; line <= 100; ++line) log.write(Severity::info, "line " + std::to_string(line));
  const std::uint64_t dropped = log.count_dropped();
  await([&] {
    log.count_dropped();
    return reader.drain().find("not being read") != std::string::npos;
  });
  log.finish(1min);
  dup2(original, STDERR_FILENO);

  // Its thread may have taken one line before it had to wait.
  CHECK((dropped == 91 || dropped == 92));
  CHECK_THAT(reader.drain(),
             Catch::Contains("line 100\n") &&
                 Catch::Contains(std::to_string(dropped) + " log lines were dropped"));
}

}  // namespace
}  // namespace framelock::server
