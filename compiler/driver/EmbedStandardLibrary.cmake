# cmake -DFOLDER=stdlib -DOUTPUT=standard_library.cpp -P EmbedStandardLibrary.cmake
# Writes the definition of standard_library().

file(GLOB_RECURSE modules RELATIVE ${FOLDER} ${FOLDER}/std/*.ruse)
include(${CMAKE_CURRENT_LIST_DIR}/../../cmake/Embed.cmake)
set(arrays "")
set(rows "")
foreach(module IN LISTS modules)
  string(MAKE_C_IDENTIFIER ${module} name)
  ruse_embed_file(${FOLDER}/${module} ${name} array)
  string(APPEND arrays "${array}")
  string(APPEND rows "      {\"${module}\", {${name}, sizeof ${name}}},\n")
endforeach()

file(WRITE ${OUTPUT} "#include \"compiler/driver/standard_library.h\"

${arrays}
std::span<const ruse::driver::StandardModule> ruse::driver::standard_library() {
  static constexpr StandardModule modules[] = {
${rows}  };
  return modules;
}
")
