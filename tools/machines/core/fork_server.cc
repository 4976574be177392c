#include "tools/machines/core/fork_server.h"

#include <fmt/format.h>
#include <sys/mman.h>
#include <unistd.h>

#include <array>
#include <cstdlib>
#include <deque>

#include "tools/base/error.h"
#include "tools/machines/core/worker/program.h"

namespace framelock::machines {
namespace fs = std::filesystem;
using process::Channel;
using process::Descriptor;
namespace {

Descriptor memory_file(std::size_t size) {
  Descriptor file(memfd_create("framelock-core", MFD_CLOEXEC));
  if (ftruncate(file.number(), static_cast<off_t>(size)) != 0) throw std::bad_alloc();
  return file;
}

// The program is inside this one, so there is no other file to install or to find.
std::string worker_program_path() {
  static const Descriptor program = [] {
    const std::string_view bytes = embedded::core_worker();
    Descriptor file = memory_file(bytes.size());
    std::ranges::copy(bytes, process::Mapping(bytes.size(), file.number()).data());
    return file;
  }();
  return fmt::format("/proc/self/fd/{}", program.number());
}

std::vector<std::string> environment_for(const LibraryFile& library) {
  if (library.sanitizers.empty()) return process::environment_without({});
  const auto users = [](const char* name) {
    const char* const value = std::getenv(name);
    return value != nullptr ? value : "";
  };
  auto environment = process::environment_without(
      std::array<std::string_view, 3>{"LD_PRELOAD=", "ASAN_OPTIONS=", "UBSAN_OPTIONS="});
  environment.push_back(
      fmt::format("LD_PRELOAD={}:{}", fmt::join(library.sanitizers, ":"), users("LD_PRELOAD")));
  // A core is given no call in which to free its memory, and a finding must fail the replay.
  environment.push_back(
      fmt::format("ASAN_OPTIONS=detect_leaks=0:abort_on_error=1:{}", users("ASAN_OPTIONS")));
  environment.push_back(
      fmt::format("UBSAN_OPTIONS=halt_on_error=1:abort_on_error=1:{}", users("UBSAN_OPTIONS")));
  return environment;
}

// The description's strings point into `texts`.
FramelockField receive_field(const Channel& channel, std::deque<std::string>& texts) {
  auto field = channel.receive<FramelockField>();
  for (const char** text : {&field.name, &field.names}) {
    *text = texts.emplace_back(channel.receive_text()).c_str();
  }
  return field;
}

}  // namespace

ForkServer::ForkServer(fs::path library, const CoreLevel& level, int player_count)
    : library_(std::move(library)), channel_(launch()), layout_(receive_layout(player_count)) {
  channel_.send(static_cast<std::uint32_t>(player_count));
  channel_.send_list<std::uint8_t>(level.image());
  channel_.send_list<ipc::Range>(layout_.view);
  channel_.send_list<ipc::Range>(layout_.uncovered);
}

Channel ForkServer::launch() {
  auto [ours, its] = Channel::make_pair();
  child_.emplace(process::Launch{.words = {worker_program_path(), fs::absolute(library_.path)},
                                 .environment = environment_for(library_),
                                 .input_descriptor = its.socket().number(),
                                 .logs_output = true,
                                 .shows_log = true});
  return std::move(ours);
}

FramelockCore ForkServer::receive_core() {
  Death death = Death::by_hanging();
  try {
    if (await_message(channel_)) {
      if (const std::string error = channel_.receive_text(); !error.empty())
        throw InputError(error);
      return channel_.receive<FramelockCore>();
    }
  } catch (const Channel::Closed&) {
    if (child_->wait(process::Clock::now() + std::chrono::seconds(3))) {
      death = Death::by(child_->fatal_signal());
    }
  }
  throw InputError("cannot be loaded: it " + death.what);
}

CoreLayout ForkServer::receive_layout(int player_count) {
  try {
    Description description{receive_core()};
    check_core(description.core);
    channel_.send(library_.uses_rand);
    description.snapshot_size = channel_.receive<std::size_t>();
    std::deque<std::string> texts;
    for (std::size_t i = 0; i < description.core.field_count; ++i) {
      description.fields.push_back(receive_field(channel_, texts));
    }
    for (std::size_t i = 0; i < description.core.key_count; ++i) {
      FramelockKey& key = description.keys.emplace_back(channel_.receive<FramelockKey>());
      key.field = receive_field(channel_, texts);
    }
    description.default_tuning = channel_.receive_list<std::uint8_t>();
    return {description, player_count};
  } catch (const Channel::Closed&) {
    throw InputError(library_.path,
                     "its fields, keys or default_tuning cannot be read; is each count "
                     "FRAMELOCK_COUNT of its list?");
  } catch (const InputError& error) {
    throw InputError(library_.path, error.what());
  }
}

std::unique_ptr<WorkerProcess> ForkServer::borrow() {
  const std::lock_guard lock(mutex_);
  if (!spare_.empty()) {
    std::unique_ptr<WorkerProcess> worker = std::move(spare_.back());
    spare_.pop_back();
    return worker;
  }
  const std::size_t size = ipc::SharedMemory::size_for(layout_.snapshot_size, layout_.tuning_size);
  const Descriptor memory = memory_file(size);
  auto [ours, its] = Channel::make_pair();
  channel_.send_descriptor(its.socket());
  channel_.send_descriptor(memory);
  return std::make_unique<WorkerProcess>(std::move(ours), process::Mapping(size, memory.number()));
}

void ForkServer::give_back(std::unique_ptr<WorkerProcess> worker) {
  if (!worker->can_renew()) return;
  if (worker->is_running()) worker->renew();
  const std::lock_guard lock(mutex_);
  spare_.push_back(std::move(worker));
}

}  // namespace framelock::machines
