#include "tools/verify/review/old_goldens.h"

#include "tools/base/error.h"
#include "tools/base/file.h"
#include "tools/verify/play.h"
#include "tools/verify/screens/screen_golden.h"

namespace framelock::review {

OldGoldens record_goldens(const machines::Playable& old, const std::filesystem::path& folder) {
  OldGoldens goldens{.trace = folder / "old.csv"};
  AtomicFile file(goldens.trace);
  verify::ScreenGoldenWriter screens;
  verify::ScreenSchedule::Sink on_picture;
  if (verify::has_pictures(old)) {
    on_picture = [&](std::uint32_t, const verify::Picture& picture) {
      goldens.screens = folder / "old.png";
      screens.add(picture);
    };
  }
  try {
    const auto write = [&](std::string_view text) { file.write(text); };
    if (auto fault = verify::write_trace(old, write, on_picture).fault)
      return {.fault = std::move(fault)};
  } catch (const InputError& error) {
    if (error.file() == goldens.trace) throw;
    return {};
  }
  file.commit();
  if (!goldens.screens.empty()) write_file(goldens.screens, screens.png());
  return goldens;
}

}  // namespace framelock::review
