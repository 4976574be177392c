#include "tools/gba/emulator/sound.h"

#include <mutex>

namespace framelock::emulator {
namespace {

constexpr std::int32_t cycles_per_batch = 1024;

// This is mGBA's own callback, which is the same for every core.
decltype(mTimingEvent::callback) make_samples = nullptr;

// The event stays, since a read of the open bus can tell when events happen.
void skip_samples(mTiming* timing, void* context, std::uint32_t cycles_late) {
  GBAAudio& audio = *static_cast<GBAAudio*>(context);
  const std::uint32_t now = mTimingCurrentTime(timing) - cycles_late;
  const bool ends_batch = static_cast<std::int32_t>(now - audio.lastSample) >= cycles_per_batch &&
                          audio.sampleIndex * audio.sampleInterval <= cycles_per_batch;
  // Channel 3 turns the wave RAM as it plays, which the game can read.
  if (ends_batch && !audio.psg.playingCh3) {
    const std::uint32_t end = audio.lastSample + std::uint32_t{cycles_per_batch};
    audio.lastSample = static_cast<std::int32_t>(end);
    audio.sampleIndex = 0;
    audio.psg.ch4.lastEvent = end;
  } else {
    GBAAudioSample(&audio, static_cast<std::int32_t>(now));
  }
  mTimingSchedule(timing, &audio.sampleEvent,
                  cycles_per_batch - static_cast<std::int32_t>(cycles_late));
}

}  // namespace

void mute(GBAAudio& audio) {
  static std::once_flag once;
  std::call_once(once, [&] { make_samples = audio.sampleEvent.callback; });
  audio.sampleEvent.callback = skip_samples;
}

std::vector<std::int16_t> take_samples(GBAAudio& audio, int samples_per_second) {
  if (audio.sampleEvent.callback == skip_samples) {
    audio.sampleEvent.callback = make_samples;
    blip_set_rates(audio.psg.left, GBA_ARM7TDMI_FREQUENCY, samples_per_second);
    blip_set_rates(audio.psg.right, GBA_ARM7TDMI_FREQUENCY, samples_per_second);
  }
  const int count = blip_samples_avail(audio.psg.left);
  std::vector<std::int16_t> samples(2 * static_cast<std::size_t>(count));
  if (count == 0) return samples;
  blip_read_samples(audio.psg.left, &samples[0], count, 1);
  blip_read_samples(audio.psg.right, &samples[1], count, 1);
  return samples;
}

}  // namespace framelock::emulator
