#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "net/server/limits.h"

namespace framelock::server {

// Keeps a match's bytes in memory for late joiners and watchers. When all histories together are
// over their limit, a long one forgets all but its header and its latest seconds.
class InputHistory {
 public:
  // `memory` counts the bytes of all histories, except the headers, which rooms are charged for.
  InputHistory(std::string header, std::uint64_t& memory)
      : header_(std::move(header)), memory_(memory) {}
  ~InputHistory() { memory_ -= body_.size(); }
  InputHistory(const InputHistory&) = delete;

  void append(std::string_view bytes) {
    constexpr std::size_t least_kept = 16 << 10;
    if ((!is_whole() || memory_ > max_history_memory) && body_.size() > 2 * least_kept) {
      const std::size_t excess = body_.size() - least_kept;
      body_.erase(0, excess).shrink_to_fit();
      forgotten_ += excess;
      memory_ -= excess;
    }
    body_ += bytes;
    memory_ += bytes.size();
  }

  std::size_t size() const { return header_.size() + forgotten_ + body_.size(); }
  bool is_whole() const { return forgotten_ == 0; }

  // Returns some of the bytes from `position` on, or none if they are forgotten.
  std::string_view from(std::size_t position) const {
    if (position < header_.size()) return std::string_view(header_).substr(position);
    if (position < header_.size() + forgotten_) return {};
    return std::string_view(body_).substr(position - header_.size() - forgotten_);
  }

  std::optional<Time> ended_at;

 private:
  std::string header_;
  std::size_t forgotten_ = 0;
  std::string body_;
  std::uint64_t& memory_;
};

}  // namespace framelock::server
