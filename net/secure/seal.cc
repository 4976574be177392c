#include "net/secure/seal.h"

#include <openssl/evp.h>
#include <openssl/rand.h>

#include <bit>
#include <cstring>

#include "net/secure/openssl.h"

namespace framelock::secure {
namespace {

static_assert(std::endian::native == std::endian::little);

void write_fields(char* out, const auto&... fields) {
  ((std::memcpy(out, &fields, sizeof fields), out += sizeof fields), ...);
}

void read_fields(const char* in, auto&... fields) {
  ((std::memcpy(&fields, in, sizeof fields), in += sizeof fields), ...);
}

unsigned char* octets(char* bytes) { return reinterpret_cast<unsigned char*>(bytes); }
const unsigned char* octets(std::string_view bytes) { return protocol::as_bytes(bytes).data(); }

// All keys share one context. Setting a key costs less than fetching a context of its own, which on
// a busy server has left the cache by the next datagram.
EVP_CIPHER_CTX* shared_cipher() {
  thread_local const auto cipher = [] {
    Owned<EVP_CIPHER_CTX, EVP_CIPHER_CTX_free> made(checked(EVP_CIPHER_CTX_new()));
    checked(EVP_EncryptInit_ex(made.get(), EVP_aes_128_gcm(), nullptr, nullptr, nullptr));
    return made;
  }();
  return cipher.get();
}

EVP_CIPHER_CTX* run_cipher(bool encrypts, const DatagramKeys::Key& key, std::string_view nonce,
                           std::string_view in, char* out) {
  EVP_CIPHER_CTX* cipher = shared_cipher();
  checked(EVP_CipherInit_ex(cipher, nullptr, nullptr, key.data(), octets(nonce),
                            static_cast<int>(encrypts)));
  if (int size = 0; !in.empty()) {
    checked(EVP_CipherUpdate(cipher, octets(out), &size, octets(in), static_cast<int>(in.size())));
  }
  return cipher;
}

bool finish_cipher(EVP_CIPHER_CTX* cipher) {
  unsigned char none = 0;
  int size = 0;
  return EVP_CipherFinal_ex(cipher, &none, &size) == 1;
}

}  // namespace

DatagramKeys DatagramKeys::random(std::uint32_t id, std::uint16_t port) {
  DatagramKeys keys{id, port};
  for (Key* key : {&keys.to_server, &keys.to_client}) {
    checked(RAND_priv_bytes(key->data(), sizeof(Key)) == 1);
  }
  return keys;
}

DatagramKeys DatagramKeys::read(std::span<const char, size> bytes) {
  DatagramKeys keys;
  read_fields(bytes.data(), keys.id, keys.port, keys.to_server, keys.to_client);
  return keys;
}

std::string DatagramKeys::bytes() const {
  static_assert(size == sizeof id + sizeof port + sizeof to_server + sizeof to_client);
  std::string bytes(size, '\0');
  write_fields(bytes.data(), id, port, to_server, to_client);
  return bytes;
}

std::uint32_t key_id_of(std::string_view datagram) {
  std::uint32_t id = 0;
  if (datagram.size() >= sizeof id) read_fields(datagram.data(), id);
  return id;
}

bool ReplayWindow::allows(std::uint64_t counter) const {
  if (counter > newest_) return true;
  const std::uint64_t age = newest_ - counter;
  return age < width && (seen_ >> age & 1) == 0;
}

void ReplayWindow::add(std::uint64_t counter) {
  if (counter > newest_) {
    seen_ = counter - newest_ < width ? seen_ << (counter - newest_) : 0;
    newest_ = counter;
  }
  seen_ |= std::uint64_t{1} << (newest_ - counter);
}

Seal::Seal(const DatagramKeys& keys, End end)
    : id_(keys.id),
      sealing_key_(end == End::client ? keys.to_server : keys.to_client),
      opening_key_(end == End::client ? keys.to_client : keys.to_server) {}

std::string_view Seal::seal(std::string_view message, Buffer& buffer) {
  if (message.size() > protocol::max_message_bytes) {
    throw std::length_error("a message is too long for a datagram");
  }
  char* const tag = &buffer[nonce_bytes + message.size()];
  write_fields(buffer.data(), id_, ++sent_);
  EVP_CIPHER_CTX* cipher = run_cipher(/*encrypts=*/true, sealing_key_, {buffer.data(), nonce_bytes},
                                      message, &buffer[nonce_bytes]);
  checked(finish_cipher(cipher));
  checked(EVP_CIPHER_CTX_ctrl(cipher, EVP_CTRL_AEAD_GET_TAG, tag_bytes, tag) == 1);
  return {buffer.data(), tag + tag_bytes};
}

std::optional<Seal::Opened> Seal::open(std::string_view datagram, Buffer& buffer) {
  if (datagram.size() < nonce_bytes + tag_bytes || datagram.size() > max_sealed_bytes) return {};
  std::uint32_t id = 0;
  std::uint64_t counter = 0;
  read_fields(datagram.data(), id, counter);
  if (id != id_ || !received_.allows(counter)) return {};

  const std::size_t size = datagram.size() - nonce_bytes - tag_bytes;
  std::array<char, tag_bytes> tag{};
  read_fields(&datagram[nonce_bytes + size], tag);
  EVP_CIPHER_CTX* cipher =
      run_cipher(/*encrypts=*/false, opening_key_, datagram.substr(0, nonce_bytes),
                 datagram.substr(nonce_bytes, size), buffer.data());
  checked(EVP_CIPHER_CTX_ctrl(cipher, EVP_CTRL_AEAD_SET_TAG, tag_bytes, tag.data()) == 1);
  if (!finish_cipher(cipher)) return {};
  received_.add(counter);
  return Opened{{buffer.data(), size}, counter == received_.newest()};
}

}  // namespace framelock::secure
