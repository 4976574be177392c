#include "tools/formats/stretch.h"

#include <fmt/core.h>

#include <algorithm>
#include <optional>

#include "tools/base/error.h"
#include "tools/base/text.h"

namespace framelock::formats {
namespace {

// A count that is too large for any replay is clamped, so that it cannot overflow a product.
std::optional<std::int64_t> count_of(std::string_view digits) {
  if (digits.empty() || digits.find_first_not_of("0123456789") != std::string_view::npos)
    return std::nullopt;
  return std::min<std::int64_t>(parse_integer(digits).value_or(0), max_replay_frames + 1);
}

std::optional<std::int64_t> frame_at(std::string_view text) {
  const std::size_t colon = text.find(':');
  if (colon == std::string_view::npos) return count_of(text);
  const auto minutes = count_of(text.substr(0, colon));
  const auto seconds = count_of(text.substr(colon + 1));
  if (!minutes || !seconds || text.size() != colon + 3 || *seconds >= 60) return std::nullopt;
  return std::max<std::int64_t>((*minutes * 60 + *seconds) * frames_per_second, 1);
}

}  // namespace

std::uint32_t parse_moment(std::string_view option, std::string_view text) {
  const auto frame = frame_at(trim(text));
  const auto refuse = [&](std::string_view why) {
    return InputError(fmt::format("{} {}: {}", option, quote(text), why));
  };
  if (!frame) throw refuse("give a frame, such as 130, or m:ss, such as 2:05");
  if (*frame == 0) throw refuse("the first frame is 1");
  if (*frame > max_replay_frames)
    throw refuse(fmt::format("no replay has more than {} frames", max_replay_frames));
  return static_cast<std::uint32_t>(*frame);
}

Stretch Stretch::parse(std::string_view from, std::string_view to) {
  Stretch stretch;
  if (!from.empty()) stretch.first = parse_moment("--from", from);
  if (!to.empty()) stretch.last = parse_moment("--to", to);
  if (stretch.last < stretch.first) {
    throw InputError(fmt::format("--to is frame {}, which is before --from, frame {}", stretch.last,
                                 stretch.first));
  }
  return stretch;
}

}  // namespace framelock::formats
