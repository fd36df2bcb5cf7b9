ruse_add_module(ruse_view ruse_why ruse_graph ruse_replay)

# The page is built by `npm run build` in page/, and committed, so that building needs no Node.
include(${PROJECT_SOURCE_DIR}/cmake/Embed.cmake)
foreach(part js css)
  set(path ${CMAKE_CURRENT_SOURCE_DIR}/page/bundle/viewer.${part})
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${path})
  ruse_embed_file(${path} ${part} ${part})
endforeach()
file(CONFIGURE OUTPUT generated/bundle.cpp @ONLY CONTENT [[
#include "tools/view/bundle.h"

@js@@css@
const std::string_view ruse::tools::viewer_script(js, sizeof js);
const std::string_view ruse::tools::viewer_style(css, sizeof css);
]])
target_sources(ruse_view PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/generated/bundle.cpp)
