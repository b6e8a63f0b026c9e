#include <nlohmann/json.hpp>

#include <cmath>
#include <ostream>

#include "platform/profile/text.h"
#include "platform/profile/write/bottleneck.h"
#include "platform/profile/write/writers.h"
#include "platform/support/json_list.h"

namespace cryptovp::profile {
namespace {

using Json = nlohmann::ordered_json;

double rounded(double value) {
    return std::round(value * 1e6) / 1e6;
}

Json or_null(const std::optional<std::uint64_t>& value) {
    return value ? Json(*value) : Json();
}

template <typename Item, typename Convert>
Json by_name(const std::vector<Item>& items, Convert convert) {
    Json result = Json::object();
    for (const Item& item : items) result[printable(item.name)] = convert(item);
    return result;
}

Json setting_json(const Setting& setting) {
    if (const auto* text = std::get_if<std::string>(&setting.value)) return printable(*text);
    return std::visit([](const auto& value) { return Json(value); }, setting.value);
}

Json distribution_json(const Distribution& value) {
    const auto known = [&](auto figure) { return value.count == 0 ? Json() : Json(figure); };
    return {{"count", value.count},    {"mean", known(rounded(value.mean))},
            {"min", known(value.min)}, {"median", known(value.median)},
            {"p99", known(value.p99)}, {"max", known(value.max)}};
}

// While some block's compute is unknown, the others' is a lower bound, and 0 would say nothing.
Json unless_unknown(const Profile& profile, std::uint64_t compute_cycles) {
    return compute_cycles == 0 && !profile.unknown_compute.empty() ? Json() : Json(compute_cycles);
}

Json breakdown_json(const Profile& profile, const Breakdown& breakdown) {
    return {{"compute", unless_unknown(profile, breakdown.compute)},
            {"transfer", breakdown.transfer},
            {"software", breakdown.software},
            {"idle", breakdown.idle}};
}

Json overlap_json(const Breakdown& breakdown) {
    return {{"exposed_cycles", breakdown.transfer}, {"hidden_cycles", breakdown.hidden_transfer}};
}

Json traffic_json(const TrafficTotals& traffic) {
    return {{"transfers", traffic.transfers},
            {"bytes", traffic.bytes},
            {"busy_cycles", traffic.busy_cycles},
            {"wait_cycles", traffic.wait_cycles},
            {"contention_cycles", traffic.contention_cycles}};
}

Json classes_json(const TrafficByClass& classes) {
    Json result;
    for (std::size_t i = 0; i < classes.size(); ++i) {
        result[traffic_names.at(i)] = traffic_json(classes.at(i));
    }
    return result;
}

Json transfer_json(const Profile& profile) {
    Json result = overlap_json(profile.breakdown);
    result["by_class"] = classes_json(profile.traffic_by_class);
    return result;
}

Json bus_json(const Profile& profile) {
    Json result = {{"implementation", profile.bus_is_rtl ? "rtl" : "tlm"}};
    result.update(traffic_json(profile.traffic));
    result["busy_cycles"] = profile.bus_busy_cycles;
    return result;
}

// The total is the sum of the parts as they are written.
Json energy_json(const Energy& energy) {
    const Json parts =
        by_name(energy.by_part, [](const PartEnergy& part) { return rounded(part.nj); });
    double total_nj = 0;
    for (const Json& part : parts) total_nj += part.get<double>();
    return {{"total_nj", rounded(total_nj)},
            {"transfer_nj", rounded(energy.transfer_nj)},
            {"by_part", parts}};
}

Json region_json(const Profile& profile, const RegionProfile& region) {
    Json latency = distribution_json(region.latency);
    latency["instances"] = region.first_latencies;
    return {{"count", region.latency.count},
            {"unfinished", region.unfinished},
            {"cycles", region.breakdown.cycles()},
            {"own_cycles", region.own_cycles},
            {"stack_bytes", region.stack_bytes},
            {"breakdown", breakdown_json(profile, region.breakdown)},
            {"transfer", overlap_json(region.breakdown)},
            {"energy", energy_json(region.energy)},
            {"latency", latency}};
}

Json task_json(const TaskProfile& task) {
    return {{"cycles", task.cycles},
            {"sleep_cycles", task.sleep_cycles},
            {"stack_bytes", task.stack_bytes},
            {"stack_top", task.stack_top}};
}

Json cpu_json(const CpuProfile& cpu) {
    const auto latency = [](const InterruptProfile& one) { return distribution_json(one.latency); };
    return {{"active_cycles", cpu.active_cycles},
            {"stalled_cycles", cpu.stalled_cycles},
            {"polling_cycles", cpu.polling_cycles},
            {"spinning_cycles", cpu.spinning_cycles},
            {"sleep_cycles", cpu.sleep_cycles},
            {"handler_cycles", cpu.handler_cycles},
            {"stack_bytes", cpu.stack_bytes},
            {"interrupt_latency", distribution_json(cpu.interrupt_latency)},
            {"interrupts", by_name(cpu.interrupts, latency)}};
}

Json net_json(const NetProfile& net) {
    return {{"frames_in", net.frames_in},     {"frames_out", net.frames_out},
            {"frames_lost", net.frames_lost}, {"bytes_in", net.bytes_in},
            {"bytes_out", net.bytes_out},     {"cycles", net.cycles},
            {"mbps", rounded(net.mbps)},      {"latency", distribution_json(net.latency)}};
}

Json master_json(const Profile& profile, const MasterProfile& master) {
    Json result = traffic_json(master.traffic);
    result["exposed_cycles"] = master.exposed_cycles;
    result["hidden_cycles"] = master.hidden_cycles;
    result["by_class"] = classes_json(master.by_class);
    result["by_slave"] = Json::object();
    for (std::size_t i = 0; i < master.by_slave.size(); ++i) {
        if (master.by_slave[i].busy_cycles == 0) continue;
        result["by_slave"][printable(profile.slaves[i].name)] = traffic_json(master.by_slave[i]);
    }
    result["waited_for"] = Json::object();
    for (std::size_t i = 0; i < master.waited_for.size(); ++i) {
        if (master.waited_for[i] == 0) continue;
        result["waited_for"][printable(profile.masters[i].name)] = master.waited_for[i];
    }
    return result;
}

const char* activity_source(const BlockProfile& block) {
    if (block.is_inferred) return "inferred";
    return block.busy_cycles || block.compute_cycles ? "reported" : "unknown";
}

Json run_energy_json(const Profile& profile) {
    Json result = energy_json(profile.energy);
    result["assumed"] = list_of(profile.energy_caveats.assumed, printable);
    result["estimated"] = list_of(profile.energy_caveats.estimated, printable);
    result["unknown"] = list_of(profile.energy_caveats.unknown, printable);
    return result;
}

Json rounded_or_null(const std::optional<double>& value) {
    return value ? Json(rounded(*value)) : Json();
}

Json block_json(const BlockProfile& block) {
    const auto cycles = [](const UnitCycles& unit) { return unit.cycles; };
    Json result = {{"implementation", block.is_rtl ? "rtl" : "tlm"},
                   {"has_rtl_variant", block.has_rtl_variant},
                   {"jobs", or_null(block.jobs)},
                   {"busy_cycles", or_null(block.busy_cycles)},
                   {"compute_cycles", or_null(block.compute_cycles)},
                   {"activity", activity_source(block)},
                   {"local_transfer_cycles", block.local_transfer_cycles},
                   {"clock_mhz", rounded(block.clock_mhz)},
                   {"max_clock_mhz", rounded_or_null(block.max_clock_mhz)},
                   {"area_um2", rounded_or_null(block.area_um2)}};
    if (!block.unit_cycles.empty()) result["unit_cycles"] = by_name(block.unit_cycles, cycles);
    for (const Figure& figure : block.figures) {
        const std::string name = printable(figure.name);
        result["figures"][name] = figure.value;
        if (!figure.note.empty()) result["notes"][name] = printable(figure.note);
    }
    return result;
}

Json bottleneck_json(const Profile& profile) {
    const Bottleneck& bottleneck = profile.bottleneck;
    Json resources = Json::array();
    for (const Resource& resource : bottleneck.resources) {
        const double speedup = speedup_bound(bottleneck, resource);
        resources.push_back(
            {{"name", printable(resource.name)},
             {"kind", kind_name(resource.kind)},
             {"description", printable(describe(resource))},
             {"busy_cycles", resource.busy_cycles},
             {"speedup_bound", rounded(speedup)},
             {"mbps_bound",
              profile.net.mbps > 0 ? Json(rounded(mbps_bound(profile, resource))) : Json()}});
    }
    return {{"scope", bottleneck.covers_regions ? "regions" : "run"},
            {"cycles", bottleneck.work.cycles()},
            {"breakdown", breakdown_json(profile, bottleneck.work)},
            {"resources", resources}};
}

Json functions_json(const std::vector<FunctionProfile>& functions, std::size_t most) {
    Json result = Json::array();
    for (const FunctionProfile& function : functions) {
        if (result.size() == most) break;
        result.push_back({{"name", printable(function.name)},
                          {"address", function.address},
                          {"calls", function.calls},
                          {"self_cycles", function.self_cycles},
                          {"total_cycles", function.total_cycles},
                          {"stalled_cycles", function.stalled_cycles},
                          {"bus_cycles", function.bus_cycles},
                          {"total_bus_cycles", function.total_bus_cycles}});
    }
    return result;
}

Json report_json(const Profile& profile, std::size_t most_functions) {
    const auto master = [&](const MasterProfile& one) { return master_json(profile, one); };
    const auto region = [&](const RegionProfile& one) { return region_json(profile, one); };
    const auto slave = [](const SlaveProfile& one) { return traffic_json(one.traffic); };
    const auto port = [](const PortProfile& one) { return net_json(one.frames); };
    return {{"format", report_format},
            {"firmware", printable(profile.firmware)},
            {"exit_status", profile.exit_status},
            {"cycles", profile.cycles},
            {"instructions", profile.instructions},
            {"settings", by_name(profile.settings, setting_json)},
            {"breakdown", breakdown_json(profile, profile.breakdown)},
            {"unknown_compute", list_of(profile.unknown_compute, printable)},
            {"transfer", transfer_json(profile)},
            {"bottleneck", bottleneck_json(profile)},
            {"energy", run_energy_json(profile)},
            {"regions", by_name(profile.regions, region)},
            {"tasks", by_name(profile.tasks, task_json)},
            {"cpu", cpu_json(profile.cpu)},
            {"net", net_json(profile.net)},
            {"packet_ports", by_name(profile.packet_ports, port)},
            {"bus", bus_json(profile)},
            {"masters", by_name(profile.masters, master)},
            {"slaves", by_name(profile.slaves, slave)},
            {"blocks", by_name(profile.blocks, block_json)},
            {"functions", functions_json(profile.functions, most_functions)},
            {"call_paths_truncated", profile.call_paths_truncated},
            {"host",
             {{"seconds", rounded(profile.host_seconds)},
              {"seed", profile.seed},
              {"repeatable", profile.is_repeatable}}}};
}

}  // namespace

void write_report(const Profile& profile, std::ostream& out) {
    out << report_json(profile, SIZE_MAX).dump(2) << '\n';
}

std::string compact_report(const Profile& profile, std::size_t most_functions) {
    Json report = report_json(profile, most_functions);
    report.erase("host");
    return report.dump();
}

}  // namespace cryptovp::profile
