#pragma once

// A Site decides the answer to each HTTP request. It does no I/O.

#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "net/secure/url.h"
#include "net/server/server_io.h"
#include "net/server/shell/page_file.h"
#include "net/server/shell/request.h"

namespace framelock::server {

struct Upgrade {
  std::string key;
  bool wants_datagrams = false;
  bool is_forwarded = false;
};

struct Answer {
  Peer client;            // whom the request counts against
  std::string head;       // with the body, unless that is a file
  std::string_view file;  // which the Site owns
  bool keeps_alive = false;
  std::optional<Upgrade> upgrade;  // instead of a response
};

// Returns a whole response that ends its connection. `status` is like "404 Not Found".
std::string closing_response(std::string_view status, std::string_view text,
                             std::string_view headers = {});

class Site {
 public:
  // It compresses the files, which takes a moment.
  Site(std::span<const PageFile> page, std::optional<secure::Url> public_url);

  // `head` is a request's line and headers. A proxy is believed if `peer.is_proxy` is set.
  Answer answer(std::string_view head, const Peer& peer, bool is_encrypted) const;

 private:
  struct File {
    std::string_view type;
    std::string_view bytes;
    std::string gzipped;  // empty if that would be no smaller
    std::string tag;
  };

  void add(const PageFile& file);
  std::optional<std::string> turn_away(const Request& request, const Peer& peer,
                                       bool is_encrypted) const;
  std::string redirect(const Request& request) const;
  void send_file(const Request& request, std::string_view path, Answer& answer) const;

  std::map<std::string, File, std::less<>> files_;  // by path
  std::optional<secure::Url> public_url_;
};

}  // namespace framelock::server
