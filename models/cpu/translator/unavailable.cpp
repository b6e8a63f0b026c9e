// Takes the translator's place on workstations that are not x86-64.
#include "models/cpu/cpu.h"
#include "models/cpu/translator/translator.h"

namespace cryptovp::cpu {

bool translator_available() {
    return false;
}

std::unique_ptr<Translator> Translator::create(Machine& /*machine*/) {
    return nullptr;
}

}  // namespace cryptovp::cpu
