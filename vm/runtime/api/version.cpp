#include "vm/include/ruse/basics.h"

#define RUSE_QUOTED(text) #text
#define RUSE_DOTTED(major, minor, patch) RUSE_QUOTED(major) "." RUSE_QUOTED(minor) "." RUSE_QUOTED(patch)

const char* ruse_version() { return RUSE_DOTTED(RUSE_VERSION_MAJOR, RUSE_VERSION_MINOR, RUSE_VERSION_PATCH); }
