#include "net/server/referee.h"

#include <algorithm>

#include "net/link/packets.h"
#include "net/protocol/wire.pb.h"

namespace framelock::server {

// These ensure that every pad and state that a seat can still ask about is kept.
static_assert(max_ahead_of_others + max_ahead_of_heard < link::PadLog::kept);
static_assert(max_ahead_of_hashes + max_ahead_of_others < link::PadLog::kept);

Referee::Referee(std::unique_ptr<Simulation> simulation, std::size_t player_count,
                 protocol::MatchWriter& match, Time now)
    : simulation_(std::move(simulation)),
      match_(match),
      seats_(player_count),
      hashes_per_frame_(simulation_ ? 1 : player_count),
      started_at_(now),
      advanced_at_(now),
      hashes_(link::PadLog::kept * hashes_per_frame_) {}

std::optional<std::string_view> Referee::take(std::size_t seat, const wire::Sync& sync, Time now) {
  Seat& sender = seats_[seat];
  if (sender.disputed_frame != 0 || quarrel_) return std::nullopt;
  if (sync.hashes().size() % hashes_per_frame_ != 0) return "it miscounts consoles";
  if (sync.pads().size() > int{protocol::max_sync_frames}) return "it sent too many pads at once";
  if (const auto fault = take_heard(sender, sync)) return fault;
  const std::uint64_t last = std::uint64_t{sync.pads_after()} + sync.pads().size();
  if (const auto fault = check_reach(sender, last, now)) return fault;
  if (const auto fault = take_pads(sender, sync)) return fault;
  advance(now);
  take_hashes(seat, sync);
  record();
  return std::nullopt;
}

std::optional<std::string_view> Referee::take_heard(Seat& seat, const wire::Sync& sync) {
  if (static_cast<std::size_t>(sync.heard().size()) != seats_.size()) return "it miscounts seats";
  for (std::size_t other = 0; other < seats_.size(); ++other) {
    if (&seats_[other] == &seat) continue;
    const std::uint32_t heard = sync.heard(static_cast<int>(other));
    if (heard > pad_count(other)) return "it claims pads that nobody has sent";
    seat.heard[other] = std::max(seat.heard[other], heard);
  }
  return std::nullopt;
}

std::optional<std::string_view> Referee::check_reach(const Seat& seat, std::uint64_t last,
                                                     Time now) const {
  if (last <= seat.pads.count()) return std::nullopt;
  for (std::size_t other = 0; other < seats_.size(); ++other) {
    if (&seats_[other] == &seat) continue;
    if (last > pad_count(other) + max_ahead_of_others ||
        last > seat.heard[other] + max_ahead_of_heard) {
      return "its pads run too far ahead of the others'";
    }
  }
  if (last > seat.checked + max_ahead_of_hashes) return "its pads run too far ahead of its hashes";
  const auto frames_passed = static_cast<std::uint64_t>((now - started_at_) / protocol::frame_time);
  if (last > 2 * frames_passed + max_ahead_of_others) return "it plays at over twice the speed";
  return std::nullopt;
}

std::optional<std::string_view> Referee::take_pads(Seat& seat, const wire::Sync& sync) {
  if (sync.pads_after() > seat.pads.count()) return "it skipped a frame";
  std::uint32_t frame = sync.pads_after();
  for (const std::uint32_t bits : sync.pads()) {
    if (bits > sim::Pad::all_buttons) return "it holds a button that does not exist";
    const sim::Pad pad{static_cast<std::uint16_t>(bits)};
    if (++frame > seat.pads.count()) {
      seat.pads.push(pad);
    } else if (seat.pads.count() - frame < link::PadLog::kept && seat.pads.at(frame) != pad) {
      return "it changed a pad that it had already sent";
    }
  }
  if (frame == seat.pads.count()) seat.lead = std::min<std::uint32_t>(sync.lead(), link::max_lead);
  return std::nullopt;
}

void Referee::take_hashes(std::size_t seat, const wire::Sync& sync) {
  Seat& sender = seats_[seat];
  if (sync.hashes_after() > sender.checked) return;
  const std::span all(sync.hashes().data(), sync.hashes().size());
  while (sender.checked < confirmed_) {
    const std::size_t first = (sender.checked - sync.hashes_after()) * hashes_per_frame_;
    if (first >= all.size()) return;
    const std::uint32_t frame = sender.checked + 1;
    const auto theirs = all.subspan(first, hashes_per_frame_);
    if (frame > hashed_) {
      std::ranges::copy(theirs, hashes(++hashed_).begin());
      hashers_[frame % hashers_.size()] = static_cast<std::uint8_t>(seat);
    } else if (!std::ranges::equal(theirs, hashes(frame))) {
      return dispute(seat, frame, theirs);
    }
    sender.checked = frame;
  }
}

void Referee::dispute(std::size_t seat, std::uint32_t frame,
                      std::span<const std::uint32_t> theirs) {
  if (simulation_) {
    seats_[seat].disputed_frame = frame;
    return simulation_->keep_for(seat, frame);
  }
  const auto [wrong, right] = std::ranges::mismatch(theirs, hashes(frame));
  quarrel_ = {frame,
              static_cast<std::size_t>(wrong - theirs.begin()),
              {{{hashers_[frame % hashers_.size()], *right}, {seat, *wrong}}}};
  record_to(frame);
  match_.add_quarrel(*quarrel_);
}

std::uint32_t Referee::drop(std::size_t seat, Time now) {
  const std::uint32_t frame = seats_[seat].drop_frame = pad_count(seat) + 1;
  match_.add_drop(seat, frame);
  advance(now);
  record();
  return frame;
}

// A ROM's frame is settled once everyone who still plays has given the same hashes for it.
void Referee::record() {
  if (quarrel_) return;
  std::uint32_t settled = hashed_;
  for (const Seat& seat : seats_) {
    if (!simulation_ && seat.drop_frame == 0) settled = std::min(settled, seat.checked);
  }
  record_to(settled);
}

void Referee::record_to(std::uint32_t last_frame) {
  for (std::uint32_t frame = match_.frames() + 1; frame <= last_frame; ++frame) {
    match_.add(pads_at(frame), hashes(frame));
  }
}

sim::Pads Referee::pads_at(std::uint32_t frame) const {
  sim::Pads pads{};
  for (std::size_t seat = 0; seat < seats_.size(); ++seat) pads[seat] = seats_[seat].pads.at(frame);
  return pads;
}

std::span<std::uint32_t> Referee::hashes(std::uint32_t frame) {
  return {&hashes_[frame % link::PadLog::kept * hashes_per_frame_], hashes_per_frame_};
}

// Dropped seats are given empty pads as far as anyone has played, and clients take those like any
// others. So they cannot disagree about the frame of a drop.
void Referee::advance(Time now) {
  std::uint32_t furthest = 0;
  for (const Seat& seat : seats_) {
    if (seat.drop_frame == 0) furthest = std::max(furthest, seat.pads.count());
  }
  std::uint32_t known = protocol::max_match_frames;
  for (Seat& seat : seats_) {
    while (seat.drop_frame != 0 && seat.pads.count() < furthest) seat.pads.push({});
    known = std::min(known, seat.pads.count());
  }
  for (; confirmed_ < known; ++confirmed_) {
    if (simulation_) hashes(++hashed_)[0] = simulation_->play(pads_at(confirmed_ + 1));
    advanced_at_ = now;
  }
}

void Referee::write_relay(std::size_t seat, wire::Relay& relay) const {
  const Seat& listener = seats_[seat];
  relay.set_checked(listener.checked);
  const std::uint32_t settled = quarrel_ ? quarrel_->frame - 1 : match_.frames();
  relay.set_unsettled(listener.checked - std::min(listener.checked, settled));
  for (std::size_t other = 0; other < seats_.size(); ++other) {
    const Seat& sender = seats_[other];
    wire::Relay::Seat& update = *relay.add_seats();
    update.set_after(other == seat ? sender.pads.count() : listener.heard[other]);
    update.set_lead(sender.lead);
    const std::uint32_t last =
        std::min(sender.pads.count(), update.after() + protocol::max_sync_frames);
    for (std::uint32_t frame = update.after() + 1; frame <= last; ++frame) {
      update.add_pads(sender.pads.at(frame).bits);
    }
  }
}

void Referee::write_briefing(std::size_t seat, wire::Briefing& briefing) {
  Seat& listener = seats_[seat];
  listener.heard.fill(match_.frames());
  briefing.set_checked(listener.checked);
  for (std::uint32_t frame = match_.frames() + 1; frame <= listener.pads.count(); ++frame) {
    briefing.add_pads(listener.pads.at(frame).bits);
  }
}

Time Referee::stalled_for(std::size_t seat, Time now) const {
  return pad_count(seat) == confirmed_ ? now - advanced_at_ : Time{};
}

}  // namespace framelock::server
