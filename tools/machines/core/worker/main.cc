// The fork server, which is embedded in framelock. Its argument is the library, and its standard
// input is the channel to framelock's ForkServer, which has the order of the messages.

#include <fcntl.h>
#include <unistd.h>

#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <stdexcept>

#include "tools/machines/core/worker/supervisor.h"

namespace framelock::machines::worker {
namespace {

using process::Channel;

// A core that reads its standard input must find it empty.
Channel take_channel() {
  Channel channel(process::Descriptor(fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, STDERR_FILENO + 1)));
  dup2(process::Descriptor(open("/dev/null", O_RDONLY)).number(), STDIN_FILENO);
  return channel;
}

Library load(const Channel& channel, const char* path) {
  try {
    return Library(path);
  } catch (const std::runtime_error& error) {
    channel.send_text(error.what());
    _exit(EXIT_FAILURE);
  }
}

// A wild pointer crashes this process, which framelock reports.
void describe(const Channel& channel, FramelockField field, const Regions& snapshot) {
  if ((field.type & FRAMELOCK_IS_GLOBAL_) != 0) {
    field.offset = snapshot.offset_of(field.names, field.size);
    field.names = field.name + std::strlen(field.name) + 1;
  }
  channel.send(field);
  for (const char* text : {field.name, field.names}) channel.send_text(text == nullptr ? "" : text);
}

void describe(const Channel& channel, const FramelockCore& core, const Regions& snapshot) {
  channel.send(snapshot.size());
  for (const FramelockField& field : std::span(core.fields, core.field_count)) {
    describe(channel, field, snapshot);
  }
  for (const FramelockKey key : std::span(core.keys, core.key_count)) {
    channel.send(key);
    describe(channel, key.field, snapshot);
  }
  const auto* const tuning = static_cast<const std::uint8_t*>(core.default_tuning);
  channel.send_list<std::uint8_t>(std::vector(tuning, tuning + core.tuning_size));
}

[[noreturn]] void serve(const char* path) {
  const Channel channel = take_channel();
  // What a core prints is then neither lost in a crash nor printed again by each fork.
  std::setvbuf(stdout, nullptr, _IONBF, 0);
  const Library library = load(channel, path);
  channel.send_text("");
  channel.send(library.core());

  CoreRunner runner(library, channel.receive<bool>());
  describe(channel, library.core(), runner.snapshot());

  const auto players = channel.receive<std::uint32_t>();
  runner.set_level(players, channel.receive_list<std::uint8_t>());
  const auto view = channel.receive_list<ipc::Range>();
  runner.set_columns(view, channel.receive_list<ipc::Range>());

  for (;;) {
    const Channel machine(channel.receive_descriptor());
    const process::Descriptor memory = channel.receive_descriptor();
    const pid_t supervisor = fork();
    if (supervisor < 0) machine.send(ipc::Reply{ipc::Reply::Kind::not_forked, errno});
    if (supervisor != 0) continue;
    close(channel.socket().number());
    supervise(library, runner, machine, memory);
  }
}

}  // namespace
}  // namespace framelock::machines::worker

// NOLINTNEXTLINE(bugprone-exception-escape): a handler here would also catch a core's exceptions.
int main(int, char** argv) {
  // The channel has closed, or memory has run out. Only a worker runs the core's destructors.
  std::set_terminate([] { _exit(EXIT_FAILURE); });
  framelock::machines::worker::serve(argv[1]);
}
