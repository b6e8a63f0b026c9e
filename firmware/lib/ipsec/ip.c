#include "firmware/lib/ipsec/ip.h"

enum { IP4_LENGTH = 2, IP4_FRAGMENT = 6, IP4_PROTOCOL = 9, IP4_CHECKSUM = 10 };
enum { IP4_DONT_FRAGMENT = 0x4000, IP4_MORE_FRAGMENTS = 0x2000, IP4_OFFSET_MASK = 0x1fff };
enum { IP6_LENGTH = 4, IP6_NEXT_HEADER = 6, IP6_OFFSET_MASK = 0xfff8 };
enum { MIN_EXTENSION_BYTES = 8, ADDRESS6_BYTES = 16, SEGMENT_ROUTING = 4 };
enum { TUNNEL_HOP_LIMIT = 64, ECN_MASK = 3, ECN_CONGESTED = 3 };

static inline void load_header(IpPacket* ip, size_t words) {
    const uint8_t* start = ip->start;
#pragma GCC unroll 10
    for (size_t i = 0; i < words; i++) ip->header.words[i] = load_le32(start + 4 * i);
}

static inline void store_header(const IpPacket* ip, size_t words) {
    uint8_t* start = ip->start;
#pragma GCC unroll 10
    for (size_t i = 0; i < words; i++) store_le32(start + 4 * i, ip->header.words[i]);
}

static Verdict parse4(IpPacket* ip, uint32_t available_bytes) {
    if (available_bytes < IP4_HEADER_BYTES) return VERDICT_TRUNCATED;
    load_header(ip, IP4_HEADER_BYTES / 4);
    const uint8_t* header = ip->header.bytes;
    const uint32_t header_bytes = 4 * (header[0] & 0xfU);
    const uint32_t bytes = load_be16(header + IP4_LENGTH);
    if (available_bytes < header_bytes || available_bytes < bytes) return VERDICT_TRUNCATED;
    if (header[0] >> 4 != 4 || header_bytes < IP4_HEADER_BYTES || bytes < header_bytes) {
        return VERDICT_MALFORMED;
    }
    const uint32_t fragment = load_be16(header + IP4_FRAGMENT);
    ip->bytes = bytes;
    ip->upper = (IpPlace){header_bytes, header[IP4_PROTOCOL], IP4_PROTOCOL};
    ip->is_fragment = (fragment & (IP4_MORE_FRAGMENTS | IP4_OFFSET_MASK)) != 0;
    ip->is_later_fragment = (fragment & IP4_OFFSET_MASK) != 0;
    return VERDICT_OK;
}

static bool is_extension(uint32_t protocol) {
    return protocol == PROTOCOL_HOP_BY_HOP || protocol == PROTOCOL_ROUTING ||
           protocol == PROTOCOL_FRAGMENT || protocol == PROTOCOL_DESTINATION;
}

static IpPlace first_place6(const IpPacket* ip) {
    return (IpPlace){IP6_HEADER_BYTES, ip->header.bytes[IP6_NEXT_HEADER], IP6_NEXT_HEADER};
}

static IpPlace next_place6(const IpPacket* ip, IpPlace place) {
    const uint8_t* header = ip->start + place.offset;
    const uint32_t bytes =
        place.protocol == PROTOCOL_FRAGMENT ? MIN_EXTENSION_BYTES : ip6_extension_bytes(header);
    return (IpPlace){place.offset + bytes, header[0], place.offset};
}

static Verdict parse6(IpPacket* ip, uint32_t available_bytes) {
    if (available_bytes < IP6_HEADER_BYTES) return VERDICT_TRUNCATED;
    load_header(ip, IP6_HEADER_BYTES / 4);
    ip->bytes = IP6_HEADER_BYTES + load_be16(ip->header.bytes + IP6_LENGTH);
    if (available_bytes < ip->bytes) return VERDICT_TRUNCATED;
    if (ip->header.bytes[0] >> 4 != 6) return VERDICT_MALFORMED;
    ip->is_fragment = false;
    ip->is_later_fragment = false;
    IpPlace place = first_place6(ip);
    while (is_extension(place.protocol) && !ip->is_later_fragment) {
        if (place.offset + MIN_EXTENSION_BYTES > ip->bytes) return VERDICT_MALFORMED;
        if (place.protocol == PROTOCOL_FRAGMENT) {
            ip->is_fragment = true;
            ip->is_later_fragment =
                (load_be16(ip->start + place.offset + 2) & IP6_OFFSET_MASK) != 0;
        }
        place = next_place6(ip, place);
        if (place.offset > ip->bytes) return VERDICT_MALFORMED;
    }
    ip->upper = place;
    return VERDICT_OK;
}

Verdict ip_parse(IpPacket* ip, uint32_t version, uint8_t* start, uint32_t available_bytes) {
    ip->start = start;
    ip->version = version;
    return version == 4 ? parse4(ip, available_bytes) : parse6(ip, available_bytes);
}

IpPlace ip_transport_place(const IpPacket* ip) {
    if (ip->version == 4) return ip->upper;
    bool is_after_routing = false;
    IpPlace place = first_place6(ip);
    for (; place.offset < ip->upper.offset; place = next_place6(ip, place)) {
        if (is_after_routing && place.protocol == PROTOCOL_DESTINATION) break;
        if (place.protocol == PROTOCOL_ROUTING) is_after_routing = true;
    }
    return place;
}

uint32_t ip6_unfinished_route(const IpPacket* ip) {
    for (IpPlace at = first_place6(ip); at.offset < ip->upper.offset; at = next_place6(ip, at)) {
        if (at.protocol == PROTOCOL_ROUTING && ip->start[at.offset + 3] != 0) return at.offset;
    }
    return 0;
}

// The Internet checksum is the same in either byte order (RFC 1071), so nothing is swapped.
static uint64_t sum_words(const uint8_t* words, uint32_t bytes) {
    uint64_t sum = 0;
    for (uint32_t i = 0; i < bytes; i += 4) sum += load_le32(words + i);
    return sum;
}

static uint32_t checksum_of(uint64_t sum) {
    uint32_t folded = (uint32_t)(sum >> 32) + ((uint32_t)sum >> 16) + ((uint32_t)sum & 0xffff);
    folded = (folded >> 16) + (folded & 0xffff);
    return ~(folded + (folded >> 16)) & 0xffff;
}

// Writes the private header back. IPv4's options must be in their place already.
static void write_header(IpPacket* ip) {
    if (ip->version == 6) {
        store_header(ip, IP6_HEADER_BYTES / 4);
        return;
    }
    uint32_t* words = ip->header.words;
    words[IP4_CHECKSUM / 4] &= 0xffff;
    const uint64_t sum =
        (uint64_t)words[0] + words[1] + words[2] + words[3] + words[4] +
        sum_words(ip->start + IP4_HEADER_BYTES, ip->upper.offset - IP4_HEADER_BYTES);
    words[IP4_CHECKSUM / 4] |= checksum_of(sum) << 16;
    store_header(ip, IP4_HEADER_BYTES / 4);
}

void ip_reframe(IpPacket* ip, IpPlace place, int32_t growth, uint32_t bytes) {
    const uint32_t fixed_bytes = ip_fixed_bytes(ip->version);
    uint8_t* start = ip->start - growth;
    move_words(start + fixed_bytes, ip->start + fixed_bytes, place.offset - fixed_bytes);
    uint8_t* named_in = place.protocol_offset < fixed_bytes ? ip->header.bytes : start;
    named_in[place.protocol_offset] = (uint8_t)place.protocol;
    if (ip->version == 4) {
        store_be16(ip->header.bytes + IP4_LENGTH, bytes);
    } else {
        store_be16(ip->header.bytes + IP6_LENGTH, bytes - IP6_HEADER_BYTES);
    }
    ip->start = start;
    ip->bytes = bytes;
    ip->upper = place;
    write_header(ip);
}

// A routed packet's pseudo-header has its last stop (RFC 8200, section 8.1).
static const uint8_t* final_destination6(const IpPacket* ip) {
    const uint32_t offset = ip6_unfinished_route(ip);
    const uint8_t* route = ip->start + offset;
    if (offset == 0 || ip6_extension_bytes(route) < MIN_EXTENSION_BYTES + ADDRESS6_BYTES) {
        return (const uint8_t*)ip_destination(ip);
    }
    if (route[2] == SEGMENT_ROUTING) return route + MIN_EXTENSION_BYTES;
    return route + ip6_extension_bytes(route) - ADDRESS6_BYTES;
}

void ip6_set_udp_checksum(const IpPacket* ip) {
    uint8_t* udp = ip->start + ip->upper.offset;
    const uint32_t bytes = ip->bytes - ip->upper.offset;  // ESP keeps this a multiple of 4.
    const uint64_t sum = sum_words((const uint8_t*)ip_source(ip), ADDRESS6_BYTES) +
                         sum_words(final_destination6(ip), ADDRESS6_BYTES) +
                         __builtin_bswap32(bytes + PROTOCOL_UDP) + sum_words(udp, bytes);
    const uint32_t checksum = checksum_of(sum);
    store_be16(udp + 6, checksum == 0 ? 0xffff : __builtin_bswap16((uint16_t)checksum));
}

void ip_wrap(IpPacket* ip, const IpAddress* source, const IpAddress* destination, uint32_t protocol,
             uint32_t gap_bytes, uint32_t bytes, uint32_t id) {
    uint8_t* header = ip->header.bytes;
    const uint32_t traffic_class = ip_traffic_class(ip);
    if (source->version == 4) {
        const uint32_t flags =
            ip->version == 4 ? load_be16(header + IP4_FRAGMENT) & IP4_DONT_FRAGMENT : 0;
        store_be32(header, 0x45000000 | traffic_class << 16 | bytes);
        store_be32(header + 4, id << 16 | flags);
        store_be32(header + 8, TUNNEL_HOP_LIMIT << 24 | protocol << 16);
        ip->header.words[3] = source->words[0];
        ip->header.words[4] = destination->words[0];
        ip->upper = (IpPlace){IP4_HEADER_BYTES, protocol, IP4_PROTOCOL};
    } else {
        store_be32(header, 0x60000000 | traffic_class << 20);
        store_be32(header + 4, (bytes - IP6_HEADER_BYTES) << 16 | protocol << 8 | TUNNEL_HOP_LIMIT);
        for (size_t i = 0; i < 4; i++) {
            ip->header.words[2 + i] = source->words[i];
            ip->header.words[6 + i] = destination->words[i];
        }
        ip->upper = (IpPlace){IP6_HEADER_BYTES, protocol, IP6_NEXT_HEADER};
    }
    ip->start -= ip->upper.offset + gap_bytes;
    ip->bytes = bytes;
    ip->version = source->version;
    write_header(ip);
}

void ip_inherit_congestion(IpPacket* inner, uint32_t outer_traffic_class) {
    if ((outer_traffic_class & ECN_MASK) != ECN_CONGESTED) return;
    const uint32_t ecn = ip_traffic_class(inner) & ECN_MASK;
    if (ecn == 0 || ecn == ECN_CONGESTED) return;
    inner->header.bytes[1] |= inner->version == 4 ? ECN_CONGESTED : ECN_CONGESTED << 4;
    write_header(inner);
}
