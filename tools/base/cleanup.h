#pragma once

#include <functional>
#include <list>

namespace framelock {

// Something that must not outlast the program, such as a temporary file or a child. If a signal
// such as Ctrl-C ends the program while this exists, `clear_up` is called first, on another thread.
class Cleanup {
 public:
  explicit Cleanup(std::function<void()> clear_up);
  ~Cleanup();
  Cleanup(const Cleanup&) = delete;
  Cleanup& operator=(const Cleanup&) = delete;

 private:
  std::list<std::function<void()>>::iterator entry_;
};

}  // namespace framelock
