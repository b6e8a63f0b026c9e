// The link header in front of an IP packet.
#pragma once

#include <stdbool.h>
#include <stdint.h>

// The numbers are those of pcap's LINKTYPE list.
typedef enum {
    LINK_ETHERNET = 1,
    LINK_RAW_IP = 101,
    LINK_COOKED = 113,
    LINK_COOKED2 = 276
} LinkType;

typedef struct {
    uint32_t bytes;        // With any VLAN tags. A raw link has none.
    uint32_t type_offset;  // Of the EtherType that names the IP version.
    uint32_t version;      // 4 or 6
} Link;

// The header's length without tags. A tag adds four bytes, which keeps the alignment.
uint32_t link_header_bytes(LinkType type);

// False if the frame does not carry IP.
bool link_parse(Link* link, LinkType type, const uint8_t* frame, uint32_t frame_bytes);

// Puts the header of `frame` in front of the word-aligned `packet`, and returns the new frame.
uint8_t* link_move(const Link* link, const uint8_t* frame, uint8_t* packet, uint32_t version);
