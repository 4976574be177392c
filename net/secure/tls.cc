#include "net/secure/tls.h"

#include <fmt/core.h>
#include <openssl/pem.h>
#include <openssl/rand.h>
#include <openssl/ssl.h>
#include <openssl/x509v3.h>

#include <utility>

#include "net/secure/openssl.h"

namespace framelock::secure {
namespace {

using Bio = Owned<BIO, BIO_free>;
using Certificate = Owned<X509, X509_free>;
using PrivateKey = Owned<EVP_PKEY, EVP_PKEY_free>;

TlsContext make_context(const SSL_METHOD* method) {
  TlsContext context(checked(SSL_CTX_new(method)), SSL_CTX_free);
  checked(SSL_CTX_set_min_proto_version(context.get(), TLS1_3_VERSION));
  return context;
}

Bio reader_of(const PemFile& file) {
  return Bio(checked(BIO_new_mem_buf(file.text.c_str(), static_cast<int>(file.text.size()))));
}

// Left to itself, OpenSSL would ask at the terminal.
int no_password(char* /*buffer*/, int /*size*/, int /*is_writing*/, void* /*data*/) { return -1; }

Certificate next_certificate(const Bio& reader) {
  return Certificate(PEM_read_bio_X509(reader.get(), nullptr, no_password, nullptr));
}

Fingerprint fingerprint_of(const X509* certificate) {
  Fingerprint fingerprint;
  checked(X509_digest(certificate, EVP_sha256(), fingerprint.bytes.data(), nullptr));
  return fingerprint;
}

std::runtime_error bad_pem(const PemFile& file, std::string_view why) {
  ERR_clear_error();
  return std::runtime_error(fmt::format("{}: {}", file.name, why));
}

void use_chain(SSL_CTX* context, const PemFile& chain) {
  const Bio reader = reader_of(chain);
  Certificate certificate = next_certificate(reader);
  if (!certificate) throw bad_pem(chain, "it holds no certificate in PEM form");
  bool is_usable = SSL_CTX_use_certificate(context, certificate.get()) == 1;
  while (is_usable && (certificate = next_certificate(reader))) {
    is_usable = SSL_CTX_add1_chain_cert(context, certificate.get()) == 1;
  }
  if (!is_usable) throw bad_pem(chain, "TLS cannot use the certificate: " + take_openssl_error());
  if (ERR_GET_REASON(ERR_peek_last_error()) != PEM_R_NO_START_LINE) {
    throw bad_pem(chain, "a certificate of the chain is damaged or cut short");
  }
  ERR_clear_error();
}

}  // namespace

std::string make_self_signed() {
  constexpr int valid_days = 20 * 365;
  const PrivateKey key(checked(EVP_EC_gen("P-256")));
  const Certificate owner(checked(X509_new()));
  X509* certificate = owner.get();
  checked(X509_set_version(certificate, X509_VERSION_3));
  checked(X509_set_pubkey(certificate, key.get()));

  // Firefox allows no exception for a certificate with the issuer and serial number of another.
  std::uint64_t serial = 0;
  checked(RAND_bytes(reinterpret_cast<unsigned char*>(&serial), sizeof serial) == 1);
  checked(ASN1_INTEGER_set_uint64(X509_get_serialNumber(certificate), serial | 1));
  X509_NAME* name = X509_get_subject_name(certificate);
  checked(X509_NAME_add_entry_by_txt(name, "CN", MBSTRING_ASC,
                                     reinterpret_cast<const unsigned char*>("framelock-server"), -1,
                                     -1, 0));
  checked(X509_set_issuer_name(certificate, name));

  // It is valid from yesterday, since a client's clock may be behind.
  checked(X509_time_adj_ex(X509_getm_notBefore(certificate), -1, 0, nullptr));
  checked(X509_time_adj_ex(X509_getm_notAfter(certificate), valid_days, 0, nullptr));
  for (const auto& [id, value] :
       {std::pair(NID_basic_constraints, "critical,CA:FALSE"),
        std::pair(NID_ext_key_usage, "serverAuth"),
        std::pair(NID_subject_alt_name, "DNS:localhost,IP:127.0.0.1,IP:::1")}) {
    const Owned<X509_EXTENSION, X509_EXTENSION_free> extension(
        checked(X509V3_EXT_conf_nid(nullptr, nullptr, id, value)));
    checked(X509_add_ext(certificate, extension.get(), -1));
  }
  checked(X509_sign(certificate, key.get(), EVP_sha256()));

  const Bio pem(checked(BIO_new(BIO_s_mem())));
  checked(PEM_write_bio_X509(pem.get(), certificate));
  checked(PEM_write_bio_PrivateKey(pem.get(), key.get(), nullptr, nullptr, 0, nullptr, nullptr));
  char* text = nullptr;
  const auto size = static_cast<std::size_t>(BIO_get_mem_data(pem.get(), &text));
  return {text, size};
}

ServerIdentity load_identity(const PemFile& chain, const PemFile& key) {
  const TlsContext context = make_context(TLS_server_method());
  // No session is resumed, so the server keeps nothing of a client that has gone.
  SSL_CTX_set_num_tickets(context.get(), 0);
  SSL_CTX_set_session_cache_mode(context.get(), SSL_SESS_CACHE_OFF);
  use_chain(context.get(), chain);

  const X509* certificate = SSL_CTX_get0_certificate(context.get());
  const PrivateKey secret(
      PEM_read_bio_PrivateKey(reader_of(key).get(), nullptr, no_password, nullptr));
  if (!secret) throw bad_pem(key, "it holds no private key in PEM form that needs no password");
  if (X509_check_private_key(certificate, secret.get()) != 1) {
    throw bad_pem(key, "it is not the key of the first certificate in " + chain.name);
  }
  checked(SSL_CTX_use_PrivateKey(context.get(), secret.get()));
  return {context, fingerprint_of(certificate)};
}

TlsContext make_client_context() {
  TlsContext context = make_context(TLS_client_method());
  checked(SSL_CTX_set_default_verify_paths(context.get()));
  return context;
}

void expect_host(SSL& connection, const std::string& host) {
  X509_VERIFY_PARAM* wanted = SSL_get0_param(&connection);
  const std::string without_zone = host.substr(0, host.find('%'));
  if (X509_VERIFY_PARAM_set1_ip_asc(wanted, without_zone.c_str()) == 1) return;
  X509_VERIFY_PARAM_set_hostflags(
      wanted, X509_CHECK_FLAG_NO_PARTIAL_WILDCARDS | X509_CHECK_FLAG_NEVER_CHECK_SUBJECT);
  checked(X509_VERIFY_PARAM_set1_host(wanted, host.c_str(), host.size()));
  checked(SSL_set_tlsext_host_name(&connection, host.c_str()));
}

PeerCertificate peer_certificate(const SSL& connection) {
  const auto verdict = SSL_get_verify_result(&connection);
  return {fingerprint_of(checked(SSL_get0_peer_certificate(&connection))),
          verdict == X509_V_OK ? "" : X509_verify_cert_error_string(verdict)};
}

}  // namespace framelock::secure
