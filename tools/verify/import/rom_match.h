#pragma once

#include "net/protocol/match.h"
#include "tools/verify/import/import.h"

namespace framelock::importer {

// Plays a ROM's match on the request's game, holding it to the match's hashes. Throws InputError.
Imported import_rom_match(const ImportRequest& request, const protocol::Match& match);

}  // namespace framelock::importer
