#pragma once

// These set up OpenSSL for each end. Both speak TLS 1.3 only.

#include <openssl/types.h>

#include <memory>
#include <string>
#include <string_view>

#include "net/secure/fingerprint.h"

namespace framelock::secure {

using TlsContext = std::shared_ptr<SSL_CTX>;

struct PemFile {
  std::string name;  // for messages
  std::string text;

  bool operator==(const PemFile&) const = default;
};

struct ServerIdentity {
  TlsContext context;
  Fingerprint fingerprint;
};

// Returns a new private key and a certificate that it has signed, as PEM.
std::string make_self_signed();

// The chain starts with the server's own certificate. Both may be one file. Throws
// std::runtime_error, with the name of the file that is wrong.
ServerIdentity load_identity(const PemFile& chain, const PemFile& key);

// A client's handshake succeeds whatever the certificate, so its caller must judge that.
TlsContext make_client_context();

// Call these before and after a client's handshake.
void expect_host(SSL& connection, const std::string& host);
PeerCertificate peer_certificate(const SSL& connection);

}  // namespace framelock::secure
