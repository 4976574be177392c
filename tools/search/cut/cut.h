#pragma once

#include "tools/formats/replay_writer.h"
#include "tools/formats/stretch.h"
#include "tools/machines/loader/loader.h"

namespace framelock::search {

// Returns a replay of one stretch of another, with that stretch's `expect` lines. It starts from
// `set` lines if the physics is built in and they hold its whole state. Otherwise it plays all that
// came before, untraced. Throws InputError.
formats::ReplayDraft cut(const machines::Playable& playable, formats::Stretch stretch);

}  // namespace framelock::search
