#include "platform/plugin/plugin.h"

// Stands for a function that the program's libraries no longer have.
void removed_since();

void cryptovp_plugin_model(cryptovp::Plugin& /*plugin*/) {
    removed_since();
}
