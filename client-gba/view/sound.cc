#include "client-gba/view/sound.h"

#include <array>
#include <span>

#include "client-gba/hardware/registers.h"

namespace framelock::gba {
namespace {

constexpr std::uint16_t restart = 1 << 15;
constexpr std::uint16_t half_duty = 2 << 6;

// The volume, up to 15, drops by one every `fade` 64ths of a second.
constexpr std::uint16_t envelope(int volume, int fade) { return volume << 12 | fade << 8; }

constexpr std::uint16_t pitch(int hertz) { return 2048 - 131072 / hertz; }

// Every `time` 128ths of a second, the pitch moves by itself over 2 to the `shift`.
constexpr std::uint16_t slide_up(int time, int shift) { return time << 4 | shift; }
constexpr std::uint16_t slide_down(int time, int shift) { return slide_up(time, shift) | 1 << 3; }

struct Note {
  std::uint16_t pitch;
  std::uint16_t frames;
};

constexpr std::array fanfare{Note{pitch(587), 6},   Note{pitch(740), 6}, Note{pitch(880), 6},
                             Note{pitch(1175), 12}, Note{pitch(988), 6}, Note{pitch(1175), 1}};

constinit std::span<const Note> notes_left;
int frames_to_next_note = 0;

void play_slide(std::uint16_t slide, std::uint16_t loudness, std::uint16_t from) {
  io(Register::sound1cnt_l) = slide;
  io(Register::sound1cnt_h) = loudness | half_duty;
  io(Register::sound1cnt_x) = from | restart;
}

void play_tone(std::uint16_t loudness, std::uint16_t at) {
  io(Register::sound2cnt_l) = loudness | half_duty;
  io(Register::sound2cnt_h) = at | restart;
}

void play_noise(std::uint16_t loudness, int coarseness) {
  io(Register::sound4cnt_l) = loudness;
  io(Register::sound4cnt_h) = coarseness << 4 | 3 | restart;
}

}  // namespace

void start_sound() {
  io(Register::soundcnt_x) = 0x80;    // on
  io(Register::soundcnt_l) = 0xFF77;  // every generator, on both sides
  io(Register::soundcnt_h) = 2;       // at full volume
}

void play_sound(Sound sound) {
  switch (sound) {
    case Sound::jump: return play_slide(slide_up(2, 6), envelope(10, 1), pitch(260));
    case Sound::land: return play_noise(envelope(5, 1), 6);
    case Sound::cursor: return play_tone(envelope(6, 1), pitch(1320));
    case Sound::coin: return play_tone(envelope(9, 2), pitch(1976));
    case Sound::dash: return play_noise(envelope(9, 1), 3);
    case Sound::death:
      play_noise(envelope(12, 2), 5);
      return play_slide(slide_down(2, 5), envelope(12, 2), pitch(660));
    case Sound::win: notes_left = fanfare; frames_to_next_note = 0;
  }
}

void continue_tune() {
  if (notes_left.empty() || --frames_to_next_note > 0) return;
  play_tone(envelope(12, 3), notes_left.front().pitch);
  frames_to_next_note = notes_left.front().frames;
  notes_left = notes_left.subspan(1);
}

}  // namespace framelock::gba
