#include "tools/search/reuse/describe.h"

#include <fmt/core.h>

#include "tools/base/file.h"
#include "tools/base/text.h"

namespace framelock::search {

std::string describe(const Reuse& reuse) {
  const std::string name = printable_path(reuse.replay);
  if (reuse.trial.has_won()) {
    return fmt::format("the inputs of {}{} win in {}", name, reuse.is_retimed ? ", retimed," : "",
                       counted(count_frames(reuse.trial.inputs), "frame"));
  }
  return fmt::format("the inputs of {} do not win{}{}: {}", name,
                     reuse.leaves_out_lines ? " without its set and key lines" : "",
                     reuse.is_retimed ? ", even retimed" : "", reuse.trial.why_lost);
}

}  // namespace framelock::search
