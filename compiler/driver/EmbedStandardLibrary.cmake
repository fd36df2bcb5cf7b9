# cmake -DFOLDER=stdlib -DOUTPUT=standard_library.cpp -P EmbedStandardLibrary.cmake
# Writes the definition of standard_library().

file(GLOB_RECURSE modules RELATIVE ${FOLDER} ${FOLDER}/std/*.ruse)
set(rows "")
foreach(module IN LISTS modules)
  file(READ ${FOLDER}/${module} bytes HEX)
  string(REGEX REPLACE "(..)" "\\\\x\\1" escaped "${bytes}")
  string(APPEND rows "      {\"${module}\", \"${escaped}\"},\n")
endforeach()

file(WRITE ${OUTPUT} "#include \"compiler/driver/standard_library.h\"

std::span<const ruse::driver::StandardModule> ruse::driver::standard_library() {
  static constexpr StandardModule modules[] = {
${rows}  };
  return modules;
}
")
