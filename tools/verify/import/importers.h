#pragma once

// There is one of these for each kind of recording. They throw InputError.

#include "net/protocol/match.h"
#include "tools/formats/movies/movie.h"
#include "tools/verify/import/import.h"

namespace framelock::importer {

// These two are recordings of the built-in physics.
Imported import_save(const ImportRequest& request);
Imported import_match(const ImportRequest& request);

// Plays a ROM's match on the request's game, holding it to the match's hashes.
Imported import_rom_match(const ImportRequest& request, const protocol::Match& match);

Imported import_movie(const ImportRequest& request, decltype(formats::parse_vbm) parse);

}  // namespace framelock::importer
