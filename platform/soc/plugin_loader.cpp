#include "platform/soc/plugin_loader.h"

#include <dlfcn.h>
#include <fmt/core.h>

#include "models/core/errors.h"
#include "platform/plugin/plugin.h"
#include "rtl/cosim/variants.h"

namespace cryptovp {
namespace {

template <typename Function>
Function* find(void* library, const char* name) {
    return reinterpret_cast<Function*>(::dlsym(library, name));
}

[[noreturn]] void refuse(const PluginSpec& spec, const std::string& cause) {
    throw UsageError(fmt::format("the block {}: {} {}", spec.name, spec.library.string(), cause));
}

void* open_library(const PluginSpec& spec) {
    std::error_code ignored;
    if (!std::filesystem::is_regular_file(spec.library, ignored)) {
        refuse(spec, "does not exist; build it, or correct the key library");
    }
    // Binding is lazy, so that a library from another version gets as far as saying so.
    void* library = ::dlopen(std::filesystem::absolute(spec.library).c_str(), RTLD_LAZY);
    if (library == nullptr) {
        refuse(spec, fmt::format("cannot be loaded; build it against this version of cryptovp ({})",
                                 ::dlerror()));
    }
    const auto version = find<const char*()>(library, "cryptovp_plugin_version");
    if (version == nullptr) {
        refuse(spec, "is no plug-in; make one with cryptovp_add_rtl or cryptovp_add_model");
    }
    if (std::string(version()) != CRYPTOVP_VERSION) {
        refuse(spec,
               fmt::format("was built for cryptovp version {}, and this is {}; build it again",
                           version(), CRYPTOVP_VERSION));
    }
    return library;
}

}  // namespace

BlockEntry load_plugin(const PluginSpec& spec) {
    void* library = open_library(spec);
    Plugin plugin;
    plugin.type.name = spec.name;
    plugin.type.summary = "A plug-in from " + spec.library.filename().string();
    plugin.type.base = spec.base;
    plugin.type.size = spec.size;
    plugin.type.irqs = spec.irqs;
    plugin.type.dma_requests = spec.dma_requests;
    plugin.rtl.folder = std::filesystem::absolute(spec.library).parent_path();
    for (const char* part : {"cryptovp_plugin_rtl", "cryptovp_plugin_model"}) {
        if (const auto describe = find<void(Plugin&)>(library, part)) describe(plugin);
    }
    if (!plugin.type.make_model && !plugin.type.has_rtl()) {
        refuse(spec, "has no RTL, and its cryptovp_plugin_model sets no make_model");
    }
    if (plugin.type.has_rtl() && !find_variant(plugin.rtl.design, {}, plugin.rtl.folder)) {
        refuse(spec, fmt::format("needs {}.default.so beside it", plugin.rtl.design));
    }
    return {plugin.type, {}, BlockEntry::Bus::ahb, plugin.rtl, plugin.calibration, spec.latencies};
}

}  // namespace cryptovp
