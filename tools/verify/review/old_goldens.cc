#include "tools/verify/review/old_goldens.h"

#include "tools/base/error.h"
#include "tools/base/file.h"
#include "tools/verify/play.h"
#include "tools/verify/screens/screen_golden.h"

namespace framelock::review {

OldGoldens record_goldens(const machines::Playable& old, const std::filesystem::path& folder) {
  OldGoldens goldens{.trace = folder / "old.csv"};
  AtomicFile file(goldens.trace);
  std::optional<verify::TraceText> trace;
  verify::ScreenGoldenWriter screens;
  verify::PlayCallbacks callbacks;
  callbacks.on_start = [&](machines::Playhead& playhead) {
    trace.emplace(old, playhead, [&](std::string_view text) { file.write(text); });
  };
  callbacks.on_frame = [&](machines::Playhead& playhead, const formats::Hold&) {
    for (std::size_t seat = 0; seat < playhead.seats(); ++seat)
      trace.value().add(seat, playhead.row(seat));
  };
  if (verify::has_pictures(old)) {
    callbacks.on_picture = [&](std::uint32_t, const verify::Picture& picture) {
      goldens.screens = folder / "old.png";
      screens.add(picture);
    };
  }
  try {
    if (auto fault = verify::play(old, callbacks).fault) return {.fault = std::move(fault)};
  } catch (const InputError& error) {
    if (error.file() == goldens.trace) throw;
    return {};
  }
  trace.value().finish();
  file.commit();
  if (!goldens.screens.empty()) write_file(goldens.screens, screens.png());
  return goldens;
}

}  // namespace framelock::review
