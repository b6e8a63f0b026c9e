#include <string.h>

#include "firmware/lib/ipsec/ah.h"
#include "firmware/lib/ipsec/packet.h"

enum { NAT_KEEPALIVE = 0xff };

// RFC 3948, section 2: on an SA's port, only keepalives and IKE are not ESP.
static bool is_esp_in_udp(const SaTable* table, const IpPacket* ip) {
    const uint8_t* udp = ip->start + ip->upper.offset;
    const uint32_t bytes = ip->bytes - ip->upper.offset;
    if (ip->upper.protocol != PROTOCOL_UDP || ip->is_later_fragment || bytes < UDP_HEADER_BYTES ||
        !sa_table_has_port(table, load_be16(udp + 2))) {
        return false;
    }
    if (bytes == UDP_HEADER_BYTES + 1) return udp[UDP_HEADER_BYTES] != NAT_KEEPALIVE;
    return bytes < UDP_HEADER_BYTES + 4 || load_le32(udp + UDP_HEADER_BYTES) != 0;
}

static Verdict measure_esp(Packet* packet, const Sa* sa, uint32_t offset) {
    const IpPacket* ip = &packet->ip;
    CryptoJob* job = &packet->job;
    job->prefix_bytes = ESP_HEADER_BYTES + sa_iv_bytes(sa);
    packet->payload_offset = offset + job->prefix_bytes;
    if (ip->bytes < packet->payload_offset + ESP_TRAILER_BYTES + sa->icv_bytes) {
        return VERDICT_MALFORMED;
    }
    job->data = ip->start + offset;
    job->bytes = ip->bytes - offset - sa->icv_bytes;
    const bool is_ragged = (job->bytes - job->prefix_bytes) % 16 != 0;
    return sa->cipher == CIPHER_AES_CBC && is_ragged ? VERDICT_MALFORMED : VERDICT_OK;
}

static Verdict measure_ah(Packet* packet, const Sa* sa, uint32_t offset) {
    const IpPacket* ip = &packet->ip;
    const uint32_t head = load_be16(ip->start + offset);
    const uint32_t bytes = 4 * ((head & 0xff) + 2);
    // Linux pads to 8 bytes over IPv4 too, unless it is told not to.
    const bool is_right_length = bytes == ah_bytes(sa->icv_bytes, 8) ||
                                 (ip->version == 4 && bytes == ah_bytes(sa->icv_bytes, 4));
    if (!is_right_length || offset + bytes > ip->bytes ||
        ah_check_options(ip, offset) == VERDICT_MALFORMED) {
        return VERDICT_MALFORMED;
    }
    packet->next_header = head >> 8;
    packet->payload_offset = offset + bytes;
    packet->job.data = ip->start;
    packet->job.bytes = ip->bytes;
    packet->job.prefix_bytes = 0;
    return VERDICT_OK;
}

// Finds the SA and the low half of the sequence number, and checks the lengths. It only reads.
static Verdict identify(const SaTable* table, Packet* packet) {
    const IpPacket* ip = &packet->ip;
    const bool has_udp = is_esp_in_udp(table, ip);
    const uint32_t protocol = has_udp ? PROTOCOL_ESP : ip->upper.protocol;
    if (protocol != PROTOCOL_ESP && protocol != PROTOCOL_AH) return VERDICT_PASS;
    if (ip->is_fragment) return VERDICT_FRAGMENT;
    const uint32_t offset = ip->upper.offset + (has_udp ? UDP_HEADER_BYTES : 0);
    const uint32_t spi_offset = offset + (protocol == PROTOCOL_AH ? 4 : 0);
    if (spi_offset + 8 > ip->bytes) return VERDICT_MALFORMED;
    Sa* sa = sa_find_inbound(table, ip->version, ip_destination(ip), protocol,
                             load_be32(ip->start + spi_offset));
    if (sa == NULL || sa->has_udp != has_udp) return VERDICT_NO_SA;
    const Verdict verdict =
        protocol == PROTOCOL_ESP ? measure_esp(packet, sa, offset) : measure_ah(packet, sa, offset);
    if (verdict != VERDICT_OK) return verdict;
    packet->sa = sa;
    packet->sequence = load_be32(ip->start + spi_offset + 4);
    return VERDICT_OK;
}

// The high half follows from the window, which the pending packets may yet move. It is certain if
// the furthest move would not change it.
static bool extend_sequence(Packet* packet, const Sa* sa) {
    const ReplayWindow* window = &sa->window;
    const uint32_t low = (uint32_t)packet->sequence;
    packet->sequence = replay_extend(window, window->top, low);
    return sa->pending_count == 0 || sa->pending_top <= window->top ||
           (packet->sequence != 0 &&
            packet->sequence == replay_extend(window, sa->pending_top, low));
}

static void start_job(Packet* packet, const Sa* sa) {
    CryptoJob* job = &packet->job;
    if (sa->protocol == PROTOCOL_ESP) {
        move_words(job->iv, job->data + ESP_HEADER_BYTES, sa_iv_bytes(sa));
    } else {
        uint8_t* icv = packet->ip.start + packet->ip.upper.offset + AH_FIXED_BYTES;
        move_words(packet->received_icv, icv, sa->icv_bytes);
        memset(icv, 0, sa->icv_bytes);
        ah_mute(&packet->ip, packet->spare);
    }
    job->sa = sa;
    job->direction = DIRECTION_UNPROTECT;
    job->icv = packet->computed_icv;
    store_be32(job->suffix, (uint32_t)(packet->sequence >> 32));
    crypto_start(job);
}

bool unprotect_begin(const SaTable* table, Packet* packet) {
    packet->verdict = packet_parse(packet);
    if (packet->verdict == VERDICT_OK) packet->verdict = identify(table, packet);
    Sa* sa = packet->sa;
    if (sa == NULL) return true;
    if (sa->has_esn && !extend_sequence(packet, sa)) return false;
    if (sa->pending_count == 0 || packet->sequence > sa->pending_top) {
        sa->pending_top = packet->sequence;
    }
    sa->pending_count++;
    // A number that the window refuses now stays refused, so the cipher and the MAC are spared.
    packet->verdict = replay_check(&sa->window, packet->sequence);
    if (packet->verdict == VERDICT_OK) start_job(packet, sa);
    return true;
}

static bool is_authentic(const Packet* packet, const Sa* sa) {
    const CryptoJob* job = &packet->job;
    const uint8_t* received =
        sa->protocol == PROTOCOL_ESP ? job->data + job->bytes : packet->received_icv;
    return equal_in_constant_time(packet->computed_icv, received, sa->icv_bytes);
}

// Checks ESP's trailer, and gives the length of what it follows.
static Verdict strip_trailer(Packet* packet, uint32_t* payload_bytes) {
    const CryptoJob* job = &packet->job;
    const uint8_t* text = job->data + job->prefix_bytes;
    const uint32_t text_bytes = job->bytes - job->prefix_bytes;
    const uint32_t trailer = load_be16(text + text_bytes - ESP_TRAILER_BYTES);
    const uint32_t pad_bytes = trailer >> 8;
    if (pad_bytes + ESP_TRAILER_BYTES > text_bytes) return VERDICT_BAD_PADDING;
    *payload_bytes = text_bytes - ESP_TRAILER_BYTES - pad_bytes;
    for (uint32_t i = 0; i < pad_bytes; i++) {
        if (text[*payload_bytes + i] != i + 1) return VERDICT_BAD_PADDING;
    }
    packet->next_header = trailer & 0xff;
    return packet->next_header == PROTOCOL_NONE ? VERDICT_DUMMY : VERDICT_OK;
}

static Verdict leave_tunnel(Packet* packet, uint32_t payload_bytes) {
    IpPacket* ip = &packet->ip;
    const uint32_t outer_traffic_class = ip_traffic_class(ip);
    const uint32_t version = packet->next_header == PROTOCOL_IPV4 ? 4 : 6;
    if ((version == 6 && packet->next_header != PROTOCOL_IPV6) ||
        ip_parse(ip, version, ip->start + packet->payload_offset, payload_bytes) != VERDICT_OK) {
        return VERDICT_MALFORMED;
    }
    ip_inherit_congestion(ip, outer_traffic_class);
    return VERDICT_OK;
}

static Verdict close_gap(Packet* packet, const Sa* sa, uint32_t payload_bytes) {
    IpPacket* ip = &packet->ip;
    if (sa->protocol == PROTOCOL_AH) ah_restore(ip, packet->spare);
    const IpPlace place = {ip->upper.offset, packet->next_header, ip->upper.protocol_offset};
    const int32_t gap_bytes = (int32_t)(packet->payload_offset - place.offset);
    ip_reframe(ip, place, -gap_bytes, place.offset + payload_bytes);
    // A selector looks past any extension headers that were inside.
    const bool needs_upper = ip->version == 6 && sa->selector.protocol != 0;
    const bool is_sound = !needs_upper || ip_parse(ip, 6, ip->start, ip->bytes) == VERDICT_OK;
    return is_sound ? VERDICT_OK : VERDICT_MALFORMED;
}

static Verdict unwrap(Packet* packet, const Sa* sa) {
    const IpPacket* ip = &packet->ip;
    uint32_t payload_bytes = ip->bytes - packet->payload_offset;
    Verdict verdict =
        sa->protocol == PROTOCOL_ESP ? strip_trailer(packet, &payload_bytes) : VERDICT_OK;
    if (verdict != VERDICT_OK) return verdict;
    verdict =
        sa->is_tunnel ? leave_tunnel(packet, payload_bytes) : close_gap(packet, sa, payload_bytes);
    if (verdict != VERDICT_OK) return verdict;
    if (!selector_matches(&sa->selector, ip)) return VERDICT_SELECTOR;
    packet->frame = link_move(&packet->link, packet->frame, ip->start, ip->version);
    packet->frame_bytes = packet->link.bytes + ip->bytes;
    return VERDICT_OK;
}

void unprotect_finish(Packet* packet) {
    Sa* sa = packet->sa;
    if (sa == NULL) return;
    sa->pending_count--;
    // Earlier packets may have moved the window since this one began.
    const Verdict freshness = replay_check(&sa->window, packet->sequence);
    if (freshness != VERDICT_OK) packet->verdict = freshness;
    if (packet->verdict != VERDICT_OK) return;
    if (!is_authentic(packet, sa)) {
        packet->verdict = VERDICT_BAD_ICV;
        return;
    }
    replay_accept(&sa->window, packet->sequence);
    packet->verdict = unwrap(packet, sa);
}
