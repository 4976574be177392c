#pragma once

#include <cstddef>

#include "tools/machines/playhead.h"
#include "tools/observe/lines_run.h"

namespace framelock::search {

// Watches the source lines that a playhead's consoles run, for as long as it lives.
class LineWatch {
 public:
  // The game must run on consoles. Both must outlive the watch.
  LineWatch(machines::Playhead& playhead, const symbols::LineTable& table);
  ~LineWatch();
  LineWatch(const LineWatch&) = delete;
  LineWatch& operator=(const LineWatch&) = delete;

  // Returns what has run since the last call, and had not run before.
  observe::LinesRun take_new();

  // Forgets all that has run.
  void restart();

 private:
  machines::Observable& consoles_;
  std::size_t seats_;
  const symbols::LineTable& table_;
  observe::CodeLog log_;
  std::size_t hits_taken_ = 0;
};

}  // namespace framelock::search
