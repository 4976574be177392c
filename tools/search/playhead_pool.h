#pragma once

#include <memory>
#include <mutex>
#include <utility>
#include <vector>

#include "tools/search/origin.h"

namespace framelock::search {

// Lets threads reuse playheads, because a machine is slow to start.
class PlayheadPool {
 public:
  explicit PlayheadPool(const Origin& origin) : game_(origin.game()) {
    spare_.push_back(std::make_unique<machines::Playhead>(origin.playhead()));
  }

  // Call this only while none is lent. It stands at the origin until it is used.
  machines::Playhead& first() { return *spare_.front(); }

  // Calls `work` with a playhead, which is wherever its last user left it. If `work` throws, that
  // playhead is dropped.
  void lend(const auto& work) {
    std::unique_ptr<machines::Playhead> playhead = take();
    work(*playhead);
    const std::lock_guard lock(mutex_);
    spare_.push_back(std::move(playhead));
  }

 private:
  std::unique_ptr<machines::Playhead> take() {
    const std::lock_guard lock(mutex_);
    if (spare_.empty()) return std::make_unique<machines::Playhead>(game_);
    std::unique_ptr<machines::Playhead> playhead = std::move(spare_.back());
    spare_.pop_back();
    // State that snapshots miss would otherwise carry over from the last task.
    if (!playhead->traits().is_saved_whole()) return std::make_unique<machines::Playhead>(game_);
    return playhead;
  }

  machines::GamePointer game_;
  std::mutex mutex_;
  std::vector<std::unique_ptr<machines::Playhead>> spare_;
};

}  // namespace framelock::search
