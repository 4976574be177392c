#pragma once

// These write the fields of the objects in page/core_types.d.ts.

#include "tools/play/web/browser.h"
#include "tools/play/web/script_values.h"

namespace framelock::web {

void write_game_info(const WebGame& game, Answer& answer);
void write_recording(const Recording& recording, Answer& answer);
void write_status(Browser& browser, Answer& answer);

}  // namespace framelock::web
