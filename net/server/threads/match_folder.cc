#include "net/server/threads/match_folder.h"

#include <fcntl.h>
#include <fmt/chrono.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <condition_variable>
#include <ctime>
#include <deque>
#include <mutex>
#include <stdexcept>
#include <thread>
#include <utility>
#include <vector>

namespace framelock::server {
namespace {

std::error_code last_error() { return {errno, std::generic_category()}; }

// A folder with other files in it may be one that others need.
bool holds_only_matches(const std::filesystem::path& folder) {
  std::error_code ignored;
  return std::ranges::all_of(std::filesystem::directory_iterator(folder, ignored), [](auto& entry) {
    const std::string name = entry.path().filename();
    return name.ends_with(".match") || name.ends_with(".golden.csv");
  });
}

struct MatchFile {
  std::error_code append(std::string_view bytes) {
    // A match of a ROM holds the players' saves.
    constexpr mode_t only_owner = 0600;
    if (descriptor < 0) descriptor = open(path.c_str(), O_WRONLY | O_CREAT | O_EXCL, only_owner);
    if (descriptor < 0) return last_error();
    for (std::string_view rest = bytes; !rest.empty();) {
      const ssize_t written = write(descriptor, rest.data(), rest.size());
      if (written < 0) {
        const std::error_code why = last_error();
        // Half a header would look like damage.
        return ftruncate(descriptor, size) == 0 ? why : last_error();
      }
      rest.remove_prefix(static_cast<std::size_t>(written));
    }
    size += std::ssize(bytes);
    return {};
  }

  std::filesystem::path path;
  ServerIo::OnFailure on_failure;
  bool has_failed = false;  // this and the next need the writer's lock
  bool has_overflowed = false;
  int descriptor = -1;  // only the writer's thread uses this and the next
  off_t size = 0;
};

}  // namespace

class MatchFolder::Writer {
 public:
  struct Job {
    std::shared_ptr<MatchFile> file;
    std::string bytes;  // none to close the file
    std::uint32_t after_frame = 0;

    std::size_t cost() const { return sizeof(Job) + bytes.size(); }
  };

  explicit Writer(std::size_t max_waiting) : max_waiting_(max_waiting) {}

  void post(Job job) {
    const std::lock_guard lock(mutex_);
    if (!job.bytes.empty()) {
      if (job.file->has_failed || job.file->has_overflowed) return;
      if (waiting_bytes_ + job.cost() > max_waiting_) {
        job.file->has_overflowed = true;
        return note_failure(job, make_error_code(std::errc::no_buffer_space));
      }
    }
    waiting_bytes_ += job.cost();
    jobs_.push_back(std::move(job));
    ++posted_;
    changed_.notify_all();
  }

  void run() {
    std::unique_lock lock(mutex_);
    for (;;) {
      changed_.wait(lock, [this] { return stopping_ || !jobs_.empty(); });
      if (jobs_.empty()) return;
      const Job job = std::move(jobs_.front());
      jobs_.pop_front();
      const bool has_failed = job.file->has_failed;
      lock.unlock();
      std::error_code why;
      if (job.bytes.empty() && job.file->descriptor >= 0) close(job.file->descriptor);
      if (!job.bytes.empty() && !has_failed) why = job.file->append(job.bytes);
      lock.lock();
      if (why && !job.file->has_overflowed) note_failure(job, why);
      if (why) job.file->has_failed = true;
      waiting_bytes_ -= job.cost();
      if (++done_ == posted_) changed_.notify_all();
    }
  }

  std::uint64_t posted() {
    const std::lock_guard lock(mutex_);
    return posted_;
  }

  std::uint64_t done() {
    const std::lock_guard lock(mutex_);
    return done_;
  }

  std::vector<std::function<void()>> take_reports() {
    const std::lock_guard lock(mutex_);
    return std::exchange(reports_, {});
  }

  bool wait_until_idle(std::chrono::milliseconds timeout) {
    std::unique_lock lock(mutex_);
    return changed_.wait_for(lock, timeout, [this] { return done_ == posted_; });
  }

  void stop() {
    const std::lock_guard lock(mutex_);
    stopping_ = true;
    changed_.notify_all();
  }

 private:
  void note_failure(const Job& job, std::error_code why) {
    reports_.emplace_back(
        [file = job.file, frame = job.after_frame, why] { file->on_failure(frame, why); });
  }

  std::size_t max_waiting_;
  std::mutex mutex_;
  std::condition_variable changed_;
  std::deque<Job> jobs_;
  std::size_t waiting_bytes_ = 0;
  std::uint64_t posted_ = 0;
  std::uint64_t done_ = 0;
  std::vector<std::function<void()>> reports_;
  bool stopping_ = false;
};

MatchFolder::MatchFolder(std::filesystem::path folder, std::size_t max_waiting_bytes)
    : folder_(std::move(folder)), writer_(std::make_shared<Writer>(max_waiting_bytes)) {
  std::error_code error;
  create_directories(folder_, error);
  // A match's name holds its room's code, with which anyone could take a seat.
  if (!error && holds_only_matches(folder_)) {
    using std::filesystem::perms;
    std::error_code not_ours;
    permissions(folder_, perms::group_all | perms::others_all,
                std::filesystem::perm_options::remove, not_ours);
  }
  if (!error && access(folder_.c_str(), W_OK | X_OK) != 0) error = last_error();
  if (error) {
    throw std::runtime_error(
        fmt::format("{}: cannot keep matches there: {}", folder_.string(), error.message()));
  }
  std::thread([writer = writer_] { writer->run(); }).detach();
}

MatchFolder::~MatchFolder() { writer_->stop(); }

std::filesystem::path MatchFolder::path_for(std::string_view name) const {
  return folder_ / fmt::format("{:%Y%m%d-%H%M%S}-{}.match", fmt::gmtime(std::time(nullptr)), name);
}

ServerIo::Append MatchFolder::create(std::filesystem::path path, ServerIo::OnFailure on_failure) {
  const auto file = std::make_shared<MatchFile>(MatchFile{std::move(path), std::move(on_failure)});
  // Even closing a file can wait for the disk.
  const std::shared_ptr<void> closer(nullptr,
                                     [writer = writer_, file](void*) { writer->post({file}); });
  return [writer = writer_, file, closer](std::string bytes, std::uint32_t after_frame) {
    if (!bytes.empty()) writer->post({file, std::move(bytes), after_frame});
  };
}

ServerIo::Condition MatchFolder::when_written() const {
  return [writer = writer_, posted = writer_->posted()] { return writer->done() >= posted; };
}

void MatchFolder::report_failures() {
  for (const auto& report : writer_->take_reports()) report();
}

bool MatchFolder::finish(std::chrono::milliseconds timeout) {
  const bool is_idle = writer_->wait_until_idle(timeout);
  report_failures();
  return is_idle;
}

}  // namespace framelock::server
