#include <string.h>

#include "firmware/lib/ipsec/ah.h"
#include "firmware/lib/ipsec/packet.h"

// The protected packet: IP headers, the gap that IPsec's headers fill, the payload, and a tail.
typedef struct {
    IpPlace place;  // Where the payload starts in the plain packet, and what it is.
    uint8_t* payload;
    uint32_t payload_bytes;
    uint32_t gap_bytes;
    uint32_t tfc_bytes;
    uint32_t pad_bytes;
    uint32_t tail_bytes;
    uint32_t total_bytes;
} Layout;

static void plan_esp(const Sa* sa, Layout* layout) {
    const uint32_t alignment = sa->cipher == CIPHER_AES_CBC ? 16 : 4;
    const uint32_t bytes = layout->payload_bytes;
    layout->gap_bytes = (sa->has_udp ? UDP_HEADER_BYTES : 0U) + ESP_HEADER_BYTES + sa_iv_bytes(sa);
    layout->tfc_bytes = sa->tfc_bytes > bytes ? sa->tfc_bytes - bytes : 0;
    layout->pad_bytes = (0U - (bytes + layout->tfc_bytes + ESP_TRAILER_BYTES)) & (alignment - 1);
    layout->tail_bytes = layout->tfc_bytes + layout->pad_bytes + ESP_TRAILER_BYTES + sa->icv_bytes;
}

static Verdict plan(const Packet* packet, const Sa* sa, Layout* layout) {
    const IpPacket* ip = &packet->ip;
    const uint32_t version = sa->source.version;
    if (sa->is_tunnel) {
        layout->place = (IpPlace){0, ip->version == 4 ? PROTOCOL_IPV4 : PROTOCOL_IPV6, 0};
    } else {
        if (ip->is_fragment) return VERDICT_FRAGMENT;
        layout->place = ip_transport_place(ip);
        const Verdict verdict =
            sa->protocol == PROTOCOL_AH ? ah_check_options(ip, layout->place.offset) : VERDICT_OK;
        if (verdict != VERDICT_OK) return verdict;
    }
    if (sa->last_sent >= (sa->has_esn ? UINT64_MAX : UINT32_MAX)) return VERDICT_SEQ_OVERFLOW;
    layout->payload = ip->start + layout->place.offset;
    layout->payload_bytes = ip->bytes - layout->place.offset;
    if (sa->protocol == PROTOCOL_ESP) {
        plan_esp(sa, layout);
    } else {
        layout->gap_bytes = ah_bytes(sa->icv_bytes, version == 4 ? 4 : 8);
        layout->tail_bytes = 0;
    }
    layout->total_bytes = (sa->is_tunnel ? ip_fixed_bytes(version) : 0) + ip->bytes +
                          layout->gap_bytes + layout->tail_bytes;
    const bool fits = layout->total_bytes <= ip_max_bytes(version) &&
                      ip->bytes + layout->tail_bytes <= (size_t)(packet->room_end - ip->start);
    return fits ? VERDICT_OK : VERDICT_TOO_BIG;
}

// Moves the link header, and moves or makes the IP header, to leave the gap before the payload.
static void open_gap(Packet* packet, const Sa* sa, const Layout* layout) {
    IpPacket* ip = &packet->ip;
    const uint32_t version = sa->source.version;
    const uint32_t protocol = sa->has_udp ? PROTOCOL_UDP : sa->protocol;
    const uint32_t growth = (sa->is_tunnel ? ip_fixed_bytes(version) : 0) + layout->gap_bytes;
    packet->frame = link_move(&packet->link, packet->frame, ip->start - growth, version);
    packet->frame_bytes = packet->link.bytes + layout->total_bytes;
    if (sa->is_tunnel) {
        ip_wrap(ip, &sa->source, &sa->destination, protocol, layout->gap_bytes, layout->total_bytes,
                (uint32_t)sa->last_sent);
    } else {
        const IpPlace place = {layout->place.offset, protocol, layout->place.protocol_offset};
        ip_reframe(ip, place, (int32_t)growth, layout->total_bytes);
    }
}

// Returns the end of the trailer, which is word-aligned.
static uint8_t* write_trailer(const Layout* layout) {
    uint8_t* pad = layout->payload + layout->payload_bytes;
    if (layout->tfc_bytes != 0) memset(pad, 0, layout->tfc_bytes);
    pad += layout->tfc_bytes;
    const uint32_t n = layout->pad_bytes;
    const uint32_t trailer = n << 8 | layout->place.protocol;
    if (n >= 2) {
        for (uint32_t i = 0; i + 2 < n; i++) pad[i] = (uint8_t)(i + 1);
        store_be32(pad + n - 2, (n - 1) << 24 | n << 16 | trailer);
    } else {
        if (n == 1) pad[0] = 1;
        store_be16(pad + n, trailer);
    }
    return pad + n + ESP_TRAILER_BYTES;
}

static void frame_esp(CryptoJob* job, const Sa* sa, const Layout* layout) {
    const uint32_t high = (uint32_t)(sa->last_sent >> 32);
    const uint32_t low = (uint32_t)sa->last_sent;
    uint8_t* iv = layout->payload - sa_iv_bytes(sa);
    uint8_t* esp = iv - ESP_HEADER_BYTES;
    if (sa->has_udp) {
        const uint32_t udp_bytes = layout->gap_bytes + layout->payload_bytes + layout->tail_bytes;
        store_be32(esp - 8, (uint32_t)sa->source_port << 16 | sa->destination_port);
        store_be32(esp - 4, udp_bytes << 16);
    }
    store_be32(esp, sa->spi);
    store_be32(esp + 4, low);
    job->prefix_bytes = ESP_HEADER_BYTES;
    if (sa->cipher == CIPHER_AES_CTR) {
        store_be32(job->iv, high);
        store_be32(job->iv + 4, low);
        job->prefix_bytes += 8;
    } else if (sa->cipher == CIPHER_AES_CBC) {
        // The IV is the sequence number, enciphered. That is what CBC makes of a first block that
        // holds the number, when the chain starts from zero.
        memset(job->iv, 0, sizeof job->iv);
        memset(iv, 0, 8);
    }
    if (sa->cipher != CIPHER_NULL) {
        store_be32(layout->payload - 8, high);
        store_be32(layout->payload - 4, low);
    }
    job->data = esp;
    job->icv = write_trailer(layout);
    job->bytes = (uint32_t)(job->icv - esp);
}

static void frame_ah(Packet* packet, const Sa* sa, const Layout* layout) {
    uint8_t* ah = layout->payload - layout->gap_bytes;
    store_be32(ah, layout->place.protocol << 24 | (layout->gap_bytes / 4 - 2) << 16);
    store_be32(ah + 4, sa->spi);
    store_be32(ah + 8, (uint32_t)sa->last_sent);
    memset(ah + AH_FIXED_BYTES, 0, layout->gap_bytes - AH_FIXED_BYTES);
    ah_mute(&packet->ip, packet->spare);
    CryptoJob* job = &packet->job;
    job->data = packet->ip.start;
    job->bytes = packet->ip.bytes;
    job->prefix_bytes = 0;
    job->icv = ah + AH_FIXED_BYTES;
}

static Verdict protect(const SaTable* table, Packet* packet) {
    Verdict verdict = packet_parse(packet);
    if (verdict != VERDICT_OK) return verdict;
    Sa* sa = sa_find_outbound(table, &packet->ip);
    if (sa == NULL) return VERDICT_NO_SA;
    Layout layout = {0};
    verdict = plan(packet, sa, &layout);
    if (verdict != VERDICT_OK) return verdict;
    sa->last_sent++;
    packet->sa = sa;
    open_gap(packet, sa, &layout);
    CryptoJob* job = &packet->job;
    if (sa->protocol == PROTOCOL_ESP) {
        frame_esp(job, sa, &layout);
    } else {
        frame_ah(packet, sa, &layout);
    }
    job->sa = sa;
    job->direction = DIRECTION_PROTECT;
    store_be32(job->suffix, (uint32_t)(sa->last_sent >> 32));
    crypto_start(job);
    return VERDICT_OK;
}

bool protect_begin(const SaTable* table, Packet* packet) {
    packet->verdict = protect(table, packet);
    return true;
}

void protect_finish(Packet* packet) {
    const Sa* sa = packet->sa;
    if (sa == NULL) return;
    if (sa->protocol == PROTOCOL_AH) ah_restore(&packet->ip, packet->spare);
    // Over IPv4 the checksum stays zero (RFC 3948, section 2.1).
    if (sa->has_udp && packet->ip.version == 6) ip6_set_udp_checksum(&packet->ip);
}
