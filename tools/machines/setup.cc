#include "tools/machines/setup.h"

#include "tools/base/file.h"

namespace framelock::machines {

std::vector<const Setup*> Setup::chain() const {
  std::vector<const Setup*> all = before ? before->chain() : std::vector<const Setup*>();
  all.push_back(this);
  return all;
}

std::uint32_t Setup::digest() const {
  formats::InputSummary inputs;
  for (const Setup* setup : chain()) {
    for (const formats::Step& step : setup->steps) inputs.add(step);
  }
  return inputs.digest();
}

SetupEnds::End& SetupEnds::of(const Setup& setup) {
  // A link's `setup` line is relative to the link, so only the folder is resolved.
  const auto path = real_path(setup.path.parent_path() / ".") / setup.path.filename();
  const std::lock_guard lock(mutex_);
  return ends_[path];
}

}  // namespace framelock::machines
