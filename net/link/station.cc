#include "net/link/station.h"

namespace framelock::link {

void Station::select(std::uint16_t choice, const sim::Rules* rules) {
  rules_ = rules;
  hello_ = {.choice = choice, .digest = rules != nullptr ? game_digest(*rules) : 0};
  if (seat_) lobby_.hear(*seat_, hello_);
}

void Station::start(std::uint32_t input_delay) {
  const std::size_t player_count = lobby_.ready_players();
  if (game_ || seat_ != 0U || player_count == 0 || lobby_.is_refereed()) return;
  Hello call = hello_;
  call.player_count = static_cast<std::uint8_t>(player_count);
  call.input_delay = static_cast<std::uint8_t>(input_delay);
  game_.emplace(*rules_, Terms{player_count, 0, input_delay, start_}, call);
}

void Station::update(std::optional<sim::Pad> pad) {
  const bool was_playing = game_.has_value();
  receive();
  if (game_) {
    // A pad that was read in the lobby is not meant for frame 1.
    if (was_playing) game_->update(pad, port_.outbox);
    return;
  }
  lobby_.age();
  if (seat_) lobby_.hear(*seat_, hello_);
  port_.outbox.send(hello_);
}

void Station::return_to_lobby() {
  game_.reset();
  lobby_ = {};
}

void Station::receive() {
  for (Transfer transfer; port_.received.pop(transfer);) {
    seat_ = transfer.seat;
    for (std::size_t seat = 0; seat < readers_.size(); ++seat) {
      if (seat == transfer.seat || !readers_[seat].read(transfer.words[seat])) continue;
      if (const auto packet = decode(readers_[seat].payload())) hear(seat, *packet);
    }
  }
}

void Station::hear(std::size_t seat, const Packet& packet) {
  if (game_) {
    game_->hear(seat, packet);
  } else if (const auto* hello = std::get_if<Hello>(&packet)) {
    lobby_.hear(seat, *hello);
    answer(*hello);
  }
}

void Station::answer(const Hello& call) {
  const bool is_valid = call.version == cable_version && call.player_count >= min_players &&
                        call.player_count <= sim::max_players &&
                        call.input_delay <= max_input_delay;
  if (!is_valid || rules_ == nullptr || call.digest != hello_.digest) return;
  if (!seat_ || *seat_ >= call.player_count) return;
  game_.emplace(*rules_, Terms{call.player_count, *seat_, call.input_delay, start_}, std::nullopt);
}

}  // namespace framelock::link
