#pragma once

#include <functional>
#include <list>

namespace framelock {

// Something that must not outlast the program, such as a temporary file or a child. If a signal
// such as Ctrl-C ends the program while this exists, `clear_up` is called first, on another thread.
class Leftover {
 public:
  explicit Leftover(std::function<void()> clear_up);
  ~Leftover();
  Leftover(const Leftover&) = delete;
  Leftover& operator=(const Leftover&) = delete;

 private:
  std::list<std::function<void()>>::iterator entry_;
};

}  // namespace framelock
