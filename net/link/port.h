#pragma once

// The port is the only state that the serial interrupt and the frame loop share.

#include <array>
#include <atomic>
#include <cstddef>
#include <cstdint>

#include "net/link/packets.h"
#include "net/link/words.h"

namespace framelock::link {

// This queue has one writer and one reader, either of which may interrupt the other.
template <class Item, std::uint32_t Capacity>
class Queue {
  static_assert((Capacity & (Capacity - 1)) == 0, "the console cannot divide");

 public:
  std::uint32_t size() const { return pushed_ - popped_; }

  // A full queue loses the item, as the cable may.
  void push(const Item& item) {
    if (size() == Capacity) return;
    items_[pushed_ % Capacity] = item;
    std::atomic_signal_fence(std::memory_order_seq_cst);
    pushed_ = pushed_ + 1;
  }

  bool pop(Item& item) {
    if (size() == 0) return false;
    std::atomic_signal_fence(std::memory_order_seq_cst);
    item = items_[popped_ % Capacity];
    std::atomic_signal_fence(std::memory_order_seq_cst);
    popped_ = popped_ + 1;
    return true;
  }

 private:
  std::array<Item, Capacity> items_{};
  volatile std::uint32_t pushed_ = 0;
  volatile std::uint32_t popped_ = 0;
};

// Holds the words that one seat has yet to send.
class Outbox {
 public:
  // The next frame brings a fresher packet, so none is queued behind a backlog.
  void send(const Packet& packet) {
    if (words_.size() > Burst::max_words) return;
    const Burst burst(encode(packet));
    for (const Word word : burst.words()) words_.push(word);
  }

  Word next() {
    Word word = idle_word;
    words_.pop(word);
    return word;
  }

 private:
  Queue<Word, 32> words_;
};

struct Transfer {
  Words words{};
  std::uint32_t seat = 0;  // the receiver's own, which the hardware only tells after a transfer
};

struct Port {
  // The serial interrupt calls this. It returns the word to load for the next transfer.
  Word exchange(const Transfer& transfer) {
    received.push(transfer);
    return outbox.next();
  }

  Queue<Transfer, 64> received;
  Outbox outbox;
};

}  // namespace framelock::link
