#pragma once

#include <filesystem>
#include <memory>
#include <mutex>
#include <optional>
#include <vector>

#include "tools/base/process/child.h"
#include "tools/machines/core/core_level.h"
#include "tools/machines/core/layout.h"
#include "tools/machines/core/library_file.h"
#include "tools/machines/core/worker_process.h"

namespace framelock::machines {

// The process that has a core loaded for one level, and from which its workers are forked. Any
// thread may use it.
class ForkServer {
 public:
  // Throws InputError.
  ForkServer(std::filesystem::path library, const CoreLevel& level, int player_count);

  const LibraryFile& library() const { return library_; }
  const CoreLayout& layout() const { return layout_; }

  std::unique_ptr<WorkerProcess> borrow();
  void give_back(std::unique_ptr<WorkerProcess> worker);

 private:
  process::Channel launch();
  FramelockCore receive_core();
  CoreLayout receive_layout(int player_count);

  LibraryFile library_;
  std::optional<process::Child> child_;
  process::Channel channel_;
  CoreLayout layout_;
  std::mutex mutex_;
  std::vector<std::unique_ptr<WorkerProcess>> spare_;
};

}  // namespace framelock::machines
