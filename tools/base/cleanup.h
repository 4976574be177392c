#pragma once

#include <functional>
#include <list>

namespace framelock {

// Guards something that must not outlast the program, such as a temporary file or a child. If a
// signal such as Ctrl-C ends the program meanwhile, `action` is called first, on another thread.
class Cleanup {
 public:
  explicit Cleanup(std::function<void()> action);
  ~Cleanup();
  Cleanup(const Cleanup&) = delete;
  Cleanup& operator=(const Cleanup&) = delete;

 private:
  std::list<std::function<void()>>::iterator entry_;
};

}  // namespace framelock
