#include "net/secure/url.h"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <stdexcept>

namespace framelock::secure {
namespace {

constexpr std::uint16_t https_port = 443;

bool has_only(std::string_view text, std::string_view marks) {
  return std::ranges::all_of(text, [&](char letter) {
    return std::isalnum(static_cast<unsigned char>(letter)) != 0 ||
           marks.find(letter) != std::string_view::npos;
  });
}

}  // namespace

Url parse_url(std::string_view text) {
  const auto fail = [&](std::string_view why) {
    return std::invalid_argument(fmt::format("'{}' is not an address: {}", text, why));
  };
  const std::size_t scheme_end = text.find("://");
  Url url;
  if (scheme_end == std::string_view::npos) {
    url.address = protocol::parse_address(text);
  } else {
    const std::string_view scheme = text.substr(0, scheme_end);
    if (scheme != "https" && scheme != "wss") throw fail("write https://HOST, or HOST:PORT");
    const std::string_view rest = text.substr(0, text.find('#')).substr(scheme_end + 3);
    std::string authority(rest.substr(0, rest.find('/')));
    if (authority.empty() || authority.starts_with(':')) throw fail("it has no host");
    url.folder = rest.substr(authority.size());
    if (scheme == "wss" && url.folder.ends_with("/play")) url.folder.erase(url.folder.rfind('/'));
    if (!url.folder.ends_with('/')) url.folder += '/';
    if (authority.ends_with(']') || authority.find(':') == std::string::npos) {
      authority += fmt::format(":{}", https_port);
    }
    url.address = protocol::parse_address(authority);
  }
  if (!has_only(url.address.host, "-._:%")) throw fail("its host is neither a name nor a number");
  if (!has_only(url.folder, "-._~/%"))
    throw fail("its path may have only letters, digits and -._~/%");
  return url;
}

std::string authority_of(const Url& url) {
  const std::string text = to_string(url.address);
  return url.address.port == https_port ? text.substr(0, text.rfind(':')) : text;
}

std::string to_string(const Url& url) { return "https://" + authority_of(url) + url.folder; }

}  // namespace framelock::secure
