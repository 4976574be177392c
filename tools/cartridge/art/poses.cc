#include "tools/cartridge/art/poses.h"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <numeric>
#include <utility>

#include "tools/base/error.h"
#include "tools/base/text.h"

namespace framelock::art {
namespace {

// Each entry has a pose's name and then its synonyms.
constexpr std::array<std::string_view, gba::pose_count> pose_words{
    "idle idling stand standing still rest",
    "walk walking run running move moving",
    "jump jumping rise rising leap",
    "fall falling drop",
    "slide sliding wallslide cling wallcling",
    "dash dashing",
    "climb climbing ladder",
    "win won victory cheer celebrate",
    "death die dying dead",
};

// These words in a tag do not name a character.
constexpr std::string_view filler_words = "player hero right anim animation loop cycle";

bool is_among(std::string_view word, std::string_view words) {
  return std::ranges::count(split(words, ' '), word) > 0;
}

std::string_view name_of_pose(std::size_t pose) { return split(pose_words[pose], ' ')[0]; }

// Splits "Hero_wallSlide2" into hero, wall and slide.
std::vector<std::string> words_of(std::string_view name) {
  std::vector<std::string> words;
  unsigned char last = ' ';
  const auto is_letter = [](unsigned char c) { return std::isalpha(c) != 0 || c >= 0x80; };
  for (const unsigned char c : name) {
    if (is_letter(c)) {
      if (!is_letter(last) || (std::islower(last) != 0 && std::isupper(c) != 0)) {
        words.emplace_back();
      }
      words.back() += to_lower(static_cast<char>(c));
    }
    last = c;
  }
  return words;
}

struct PoseName {
  std::optional<std::size_t> pose;
  std::string character;  // the other words
};

PoseName meaning_of(std::string_view name) {
  PoseName meaning;
  for (const std::string& word : words_of(name)) {
    const auto* const found =
        std::ranges::find_if(pose_words, [&](auto words) { return is_among(word, words); });
    if (found != pose_words.end() && !meaning.pose) {
      meaning.pose = found - pose_words.begin();
    } else if (!is_among(word, filler_words)) {
      meaning.character += word;
    }
  }
  const bool is_slide = meaning.pose == static_cast<std::size_t>(gba::Pose::slide);
  if (const std::size_t at = meaning.character.find("wall"); is_slide && at != std::string::npos) {
    meaning.character.erase(at, 4);
  }
  return meaning;
}

std::vector<std::size_t> frames_of(const Animation::Tag& tag) {
  std::vector<std::size_t> frames(tag.last - tag.first + 1);
  std::iota(frames.begin(), frames.end(), tag.first);
  if (tag.is_reversed) std::ranges::reverse(frames);
  if (!tag.bounces) return frames;
  for (std::size_t back = frames.size() - 1; back > 1; --back) frames.push_back(frames[back - 1]);
  return frames;
}

// Reads "16x32" or "3-12". A single number stands for both.
std::pair<int, int> number_pair(std::string_view text, char separator, std::string_view word) {
  const auto parts = split(text, separator);
  const auto number = [&](std::string_view part) {
    const std::int64_t value = parse_integer(part).value_or(0);
    if (parts.size() <= 2 && value >= 1 && value <= max_image_side) return static_cast<int>(value);
    throw InputError(fmt::format(
        "--hero-frames: {} is neither a size such as 16x32 nor frames such as walk=2-5, counted "
        "from 1",
        quote(word)));
  };
  return {number(parts.front()), number(parts.back())};
}

Animation::Tag parse_tag(std::string_view word) {
  const std::size_t equals = word.find('=');
  const std::string_view name = word.substr(0, equals);
  const PoseName meaning = meaning_of(name);
  if (!meaning.pose || !meaning.character.empty()) {
    std::vector<std::string_view> names(gba::pose_count);
    for (std::size_t pose = 0; pose < names.size(); ++pose) names[pose] = name_of_pose(pose);
    throw InputError(fmt::format("--hero-frames: {} is not an animation; {}", quote(name),
                                 suggest(name, names)));
  }
  const auto [from, to] = number_pair(word.substr(equals + 1), '-', word);
  return {std::string(name_of_pose(*meaning.pose)),
          static_cast<std::size_t>(std::min(from, to) - 1),
          static_cast<std::size_t>(std::max(from, to) - 1), from > to};
}

}  // namespace

PoseLayout PoseLayout::parse(std::string_view text) {
  std::string words = lowered(text);
  std::ranges::replace(words, ',', ' ');
  PoseLayout layout;
  for (std::string_view rest = words; !trim(rest).empty();) {
    rest = trim(rest);
    const std::string_view word = take_word(rest);
    bool is_repeat = layout.frame_size.has_value();
    if (word.find('=') == std::string_view::npos) {
      const auto [width, height] = number_pair(word, 'x', word);
      layout.frame_size = {width, height};
    } else {
      const Animation::Tag tag = parse_tag(word);
      is_repeat = std::ranges::count(layout.tags, tag.name, &Animation::Tag::name) > 0;
      layout.tags.push_back(tag);
    }
    if (is_repeat) {
      throw InputError(fmt::format("--hero-frames: {} gives again what is already given; keep one",
                                   quote(word)));
    }
  }
  return layout;
}

Poses poses_by_tag(const std::vector<Animation::Tag>& tags) {
  std::vector<PoseName> meanings;
  std::optional<std::string> character;
  for (const Animation::Tag& tag : tags) {
    const PoseName& meaning = meanings.emplace_back(meaning_of(tag.name));
    if (meaning.pose && (!character || meaning.character.empty())) character = meaning.character;
  }
  Poses poses;
  for (std::size_t i = 0; i < tags.size(); ++i) {
    const auto& [pose, whose] = meanings[i];
    if (pose && whose == character && poses[*pose].empty()) poses[*pose] = frames_of(tags[i]);
  }
  if (!character) poses[0] = frames_of(tags.front());
  return poses;
}

Poses poses_by_place(const std::vector<Animation::Frame>& frames, std::size_t columns) {
  const bool is_grid = columns > 1 && columns < frames.size();
  Poses poses;
  for (std::size_t frame = 0; frame < frames.size(); ++frame) {
    const std::size_t pose = is_grid ? frame / columns : poses[0].size();
    if (pose < poses.size() && !frames[frame].image.is_blank()) poses[pose].push_back(frame);
  }
  return poses;
}

std::string describe(const Poses& poses) {
  std::string text;
  for (std::size_t pose = 0; pose < poses.size(); ++pose) {
    if (poses[pose].empty()) continue;
    const auto [first, last] = std::ranges::minmax(poses[pose]);
    text += fmt::format("{}{}={}", text.empty() ? "" : " ", name_of_pose(pose), first + 1);
    if (last > first) text += fmt::format("-{}", last + 1);
  }
  return text;
}

}  // namespace framelock::art
