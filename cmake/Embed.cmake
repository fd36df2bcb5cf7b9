# Gives the C++ definition of an array `name` that holds a file's bytes. MSVC refuses a string literal of over 16 kB.
function(ruse_embed_file path name result)
  file(READ ${path} bytes HEX)
  string(REGEX REPLACE "(..)" "'\\\\x\\1'," bytes "${bytes}")
  set(${result} "static constexpr char ${name}[] = {${bytes}};\n" PARENT_SCOPE)
endfunction()
