#pragma once

#include <memory>
#include <string>
#include <vector>

#include "tools/cli/command.h"
#include "tools/machines/loader/loader.h"

namespace framelock::cli {

// --set, and the loader that applies it to every game of the command.
class SetOption {
 public:
  Option option();

  // These throw if one is malformed or out of range.
  machines::Loader& loader();
  formats::Overrides overrides() { return loader().overrides(); }

  // For a tuning that the loader never saw.
  void note_use_of(const formats::OwnedPack& pack) { loader().open({pack}); }

  // Warns of each that names none of the models in use, and so did nothing. Throws if one names a
  // key that none of the user's games has.
  void check_all_were_used();
  static void warn_of(formats::Overrides unused);

 private:
  std::vector<std::string> texts_;
  std::unique_ptr<machines::Loader> loader_;
};

}  // namespace framelock::cli
