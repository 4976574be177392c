#pragma once

#include "tools/play/web/browser.h"
#include "tools/play/web/script_values.h"

namespace framelock::web {

// Performs the function of page/core_types.d.ts that the argument `call` names. Throws InputError.
void perform_call(Browser& browser, const Arguments& arguments, Answer& answer);

}  // namespace framelock::web
