#include "tools/verify/progress.h"

#include <fmt/core.h>

#include <atomic>

#include "tools/base/parallel.h"

namespace framelock::verify {

void for_each_with_progress(std::string_view activity, std::size_t count, int jobs,
                            const ProgressSink& show,
                            const std::function<void(std::size_t)>& work) {
  std::atomic<std::size_t> done = 0;
  const auto show_done = [&](std::size_t number) {
    if (show) show(fmt::format("{} {}/{}", activity, number, count));
  };
  show_done(0);
  for_each_index(count, jobs, [&](std::size_t index) {
    work(index);
    show_done(++done);
  });
}

}  // namespace framelock::verify
