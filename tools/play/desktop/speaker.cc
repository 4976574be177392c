#include "tools/play/desktop/speaker.h"

#include <array>

#include "tools/gba/emulator/console.h"

namespace framelock::play {
namespace {

constexpr Uint32 bytes_per_ms = emulator::Console::samples_per_second / 1000 * 4;

// The sound card's clock drifts from the one that paces frames, so the queue is kept in between.
constexpr std::array<std::uint8_t, std::size_t{30} * bytes_per_ms> cushion{};
constexpr Uint32 longest_queue = 120 * bytes_per_ms;

}  // namespace

Speaker::Speaker() {
  if (!audio_.started()) return;
  const SDL_AudioSpec wanted{.freq = emulator::Console::samples_per_second,
                             .format = AUDIO_S16SYS,
                             .channels = 2,
                             .samples = 512};
  device_ = SDL_OpenAudioDevice(nullptr, 0, &wanted, nullptr, 0);
  SDL_PauseAudioDevice(device_, 0);
}

void Speaker::play(std::span<const std::int16_t> samples) const {
  if (samples.empty()) return;
  const Uint32 queued = SDL_GetQueuedAudioSize(device_);
  if (queued == 0) SDL_QueueAudio(device_, cushion.data(), cushion.size());
  if (queued < longest_queue) SDL_QueueAudio(device_, samples.data(), samples.size_bytes());
}

}  // namespace framelock::play
