#include "firmware/lib/ipsec/link.h"

#include "firmware/lib/ipsec/ip.h"

enum {
    TYPE_IPV4 = 0x0800,
    TYPE_IPV6 = 0x86dd,
    TYPE_CUSTOMER_TAG = 0x8100,
    TYPE_SERVICE_TAG = 0x88a8,
    TAG_BYTES = 4,
};

uint32_t link_header_bytes(LinkType type) {
    switch (type) {
        case LINK_ETHERNET: return 14;
        case LINK_COOKED: return 16;
        case LINK_COOKED2: return 20;
        default: return 0;
    }
}

bool link_parse(Link* link, LinkType type, const uint8_t* frame, uint32_t frame_bytes) {
    link->bytes = link_header_bytes(type);
    if (link->bytes == 0) {
        link->version = frame_bytes > 0 && frame[0] >> 4 == 6 ? 6 : 4;
        return true;
    }
    link->type_offset = type == LINK_COOKED2 ? 0 : link->bytes - 2;
    while (link->bytes <= frame_bytes) {
        const uint32_t ether_type = load_be16(frame + link->type_offset);
        if (ether_type == TYPE_IPV4 || ether_type == TYPE_IPV6) {
            link->version = ether_type == TYPE_IPV4 ? 4 : 6;
            return true;
        }
        if (ether_type != TYPE_CUSTOMER_TAG && ether_type != TYPE_SERVICE_TAG) break;
        link->bytes += TAG_BYTES;
        link->type_offset = link->bytes - 2;
    }
    return false;
}

uint8_t* link_move(const Link* link, const uint8_t* frame, uint8_t* packet, uint32_t version) {
    uint8_t* moved = packet - link->bytes;
    const uint32_t lead_bytes = link->bytes % 4;  // 0 or 2, back to the start of a word.
    move_words(moved - lead_bytes, frame - lead_bytes, link->bytes + lead_bytes);
    if (version != link->version && link->bytes != 0) {
        store_be16(moved + link->type_offset, version == 4 ? TYPE_IPV4 : TYPE_IPV6);
    }
    return moved;
}
