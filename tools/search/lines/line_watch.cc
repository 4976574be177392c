#include "tools/search/lines/line_watch.h"

#include <utility>

namespace framelock::search {

LineWatch::LineWatch(machines::Playhead& playhead, const symbols::LineTable& table)
    : consoles_(*playhead.machine().as<machines::Observable>()),
      seats_(playhead.seats()),
      table_(table) {
  for (std::size_t seat = 0; seat < seats_; ++seat) consoles_.observe(seat, &log_);
}

LineWatch::~LineWatch() {
  for (std::size_t seat = 0; seat < seats_; ++seat) consoles_.observe(seat, nullptr);
}

observe::LinesRun LineWatch::take_new() {
  return {table_, log_.hits().subspan(std::exchange(hits_taken_, log_.hits().size()))};
}

void LineWatch::restart() {
  log_.truncate(0);
  hits_taken_ = 0;
}

}  // namespace framelock::search
