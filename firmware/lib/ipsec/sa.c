#include "firmware/lib/ipsec/sa.h"

#include <stdlib.h>
#include <string.h>

const HashAlgorithm* mac_hash(Mac mac) {
    switch (mac) {
        case MAC_HMAC_GROESTL256: return &hash_groestl256;
        case MAC_HMAC_GROESTL512: return &hash_groestl512;
        case MAC_HMAC_SHA256: return &hash_sha256;
        case MAC_HMAC_SHA1: return &hash_sha1;
        default: return NULL;
    }
}

static inline bool prefix_holds(const Prefix* prefix, uint32_t version, const uint32_t* address) {
    const size_t words = version == 4 ? 1 : 4;
    for (size_t i = 0; i < words; i++) {
        if (((address[i] ^ prefix->words[i]) & prefix->masks[i]) != 0) return false;
    }
    return true;
}

bool selector_matches(const Selector* selector, const IpPacket* ip) {
    if (selector->version != 0 &&
        (selector->version != ip->version ||
         !prefix_holds(&selector->destination, ip->version, ip_destination(ip)) ||
         !prefix_holds(&selector->source, ip->version, ip_source(ip)))) {
        return false;
    }
    if (selector->protocol == 0) return true;
    if (selector->protocol != ip->upper.protocol) return false;
    if (selector->port_mask == 0) return true;
    return ip_has_ports(ip) &&
           (load_be32(ip->start + ip->upper.offset) & selector->port_mask) == selector->ports;
}

// Fibonacci hashing spreads both random and consecutive SPIs.
static size_t bucket_of(uint32_t spi) {
    return (spi * 0x9e3779b1U) / (UINT32_MAX / SA_SPI_BUCKETS + 1);
}

bool sa_table_add(SaTable* table, const Sa* sa) {
    Sa* copy = table->count < SA_MAX_COUNT ? malloc(sizeof *copy) : NULL;
    if (copy == NULL) return false;
    *copy = *sa;
    if (!replay_allocate(&copy->window)) {
        free(copy);
        return false;
    }
    table->in_order[table->count++] = copy;
    copy->next_in_bucket = table->buckets[bucket_of(sa->spi)];
    table->buckets[bucket_of(sa->spi)] = copy;
    if (sa->has_udp && !sa_table_has_port(table, sa->destination_port)) {
        table->udp_ports[table->udp_port_count++] = sa->destination_port;
    }
    return true;
}

void sa_table_clear(SaTable* table) {
    // Last first, which is the quick order for an allocator with a sorted free list.
    while (table->count > 0) {
        Sa* sa = table->in_order[--table->count];
        for (size_t i = 0; i < sa->step_count; i++) free(sa->steps[i].keys);
        table->buckets[bucket_of(sa->spi)] = NULL;
        replay_free(&sa->window);
        free(sa);
    }
    table->udp_port_count = 0;
}

Sa* sa_find_outbound(const SaTable* table, const IpPacket* ip) {
    for (size_t i = 0; i < table->count; i++) {
        Sa* sa = table->in_order[i];
        const bool is_reachable =
            sa->is_tunnel || (ip_address_is(&sa->destination, ip->version, ip_destination(ip)) &&
                              ip_address_is(&sa->source, ip->version, ip_source(ip)));
        if (is_reachable && selector_matches(&sa->selector, ip)) return sa;
    }
    return NULL;
}

Sa* sa_find_inbound(const SaTable* table, uint32_t version, const uint32_t* destination,
                    uint32_t protocol, uint32_t spi) {
    for (Sa* sa = table->buckets[bucket_of(spi)]; sa != NULL; sa = sa->next_in_bucket) {
        if (sa->spi == spi && sa->protocol == protocol &&
            ip_address_is(&sa->destination, version, destination)) {
            return sa;
        }
    }
    return NULL;
}

bool sa_table_has_port(const SaTable* table, uint32_t port) {
    for (size_t i = 0; i < table->udp_port_count; i++) {
        if (table->udp_ports[i] == port) return true;
    }
    return false;
}
