// IPv4 and IPv6 headers. Packets lie behind the bus, where each access may wait for another
// master's burst, so a fixed header is read once, changed in a private copy and written once.
#pragma once

#include "firmware/lib/crypto/bytes.h"
#include "firmware/lib/ipsec/verdict.h"

enum { IP4_HEADER_BYTES = 20, IP6_HEADER_BYTES = 40, UDP_HEADER_BYTES = 8 };
enum { IP_MAX_LENGTH_FIELD = 65535 };

enum {
    PROTOCOL_HOP_BY_HOP = 0,
    PROTOCOL_ICMP = 1,
    PROTOCOL_IPV4 = 4,
    PROTOCOL_TCP = 6,
    PROTOCOL_UDP = 17,
    PROTOCOL_IPV6 = 41,
    PROTOCOL_ROUTING = 43,
    PROTOCOL_FRAGMENT = 44,
    PROTOCOL_ESP = 50,
    PROTOCOL_AH = 51,
    PROTOCOL_ICMPV6 = 58,
    PROTOCOL_NONE = 59,
    PROTOCOL_DESTINATION = 60,
};

// The words hold the bytes in order. IPv4 uses the first and leaves the others zero.
typedef struct {
    uint32_t version;
    uint32_t words[4];
} IpAddress;

// A place in the chain of headers.
typedef struct {
    uint32_t offset;
    uint32_t protocol;         // Of what starts there.
    uint32_t protocol_offset;  // Of the byte that says so.
} IpPlace;

typedef struct {
    uint8_t* start;  // Word-aligned.
    uint32_t bytes;
    uint32_t version;
    IpPlace upper;  // After the options or all the extension headers.
    bool is_fragment;
    bool is_later_fragment;
    union {
        uint32_t words[IP6_HEADER_BYTES / 4];
        uint8_t bytes[IP6_HEADER_BYTES];
    } header;
} IpPacket;

// Gives `ok`, `truncated` or `malformed`.
Verdict ip_parse(IpPacket* ip, uint32_t version, uint8_t* start, uint32_t available_bytes);

static inline uint32_t ip_fixed_bytes(uint32_t version) {
    return version == 4 ? IP4_HEADER_BYTES : IP6_HEADER_BYTES;
}

static inline uint32_t ip_max_bytes(uint32_t version) {
    return IP_MAX_LENGTH_FIELD + (version == 4 ? 0 : IP6_HEADER_BYTES);
}

static inline const uint32_t* ip_source(const IpPacket* ip) {
    return &ip->header.words[ip->version == 4 ? 3 : 2];
}

static inline const uint32_t* ip_destination(const IpPacket* ip) {
    return &ip->header.words[ip->version == 4 ? 4 : 6];
}

static inline bool ip_address_is(const IpAddress* address, uint32_t version,
                                 const uint32_t* words) {
    if (address->version != version || address->words[0] != words[0]) return false;
    return version == 4 || (address->words[1] == words[1] && address->words[2] == words[2] &&
                            address->words[3] == words[3]);
}

// Whether the first four bytes after the IP headers are there to be read as ports.
static inline bool ip_has_ports(const IpPacket* ip) {
    return !ip->is_later_fragment && ip->bytes - ip->upper.offset >= 4;
}

// The length of the IPv6 options or routing header at `header`.
static inline uint32_t ip6_extension_bytes(const uint8_t* header) {
    return 8 * (header[1] + 1U);
}

// The next four functions are for packets that are not fragments.

// Where transport mode puts its header (RFC 4303, section 3.1.1).
IpPlace ip_transport_place(const IpPacket* ip);

// The offset of the IPv6 routing header with segments left, or 0.
uint32_t ip6_unfinished_route(const IpPacket* ip);

// Moves the headers before `place` by -`growth` bytes, to open or close a gap there, and updates
// the protocol, length and checksum. `ip` then describes the new packet up to that place.
void ip_reframe(IpPacket* ip, IpPlace place, int32_t growth, uint32_t bytes);

// Fills in the checksum of the UDP datagram that follows an IPv6 packet's headers.
void ip6_set_udp_checksum(const IpPacket* ip);

// Turns `ip` into the outer header of its own tunnel, `gap_bytes` before it.
void ip_wrap(IpPacket* ip, const IpAddress* source, const IpAddress* destination, uint32_t protocol,
             uint32_t gap_bytes, uint32_t bytes, uint32_t id);

// DSCP and ECN.
static inline uint32_t ip_traffic_class(const IpPacket* ip) {
    return ip->version == 4 ? ip->header.bytes[1] : (load_be16(ip->header.bytes) >> 4) & 0xffU;
}

// Passes a tunnel's congestion mark on to the inner packet (RFC 4301, section 5.1.2).
void ip_inherit_congestion(IpPacket* inner, uint32_t outer_traffic_class);

// memmove() for whole, aligned words.
static inline void move_words(uint8_t* to, const uint8_t* from, uint32_t bytes) {
    if (to < from) {
        for (uint32_t i = 0; i < bytes; i += 4) store_le32(to + i, load_le32(from + i));
    } else {
        for (uint32_t i = bytes; i > 0; i -= 4) store_le32(to + i - 4, load_le32(from + i - 4));
    }
}
