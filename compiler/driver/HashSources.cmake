# cmake -DLIST=sources.txt -DOUTPUT=source_hash.cpp -P HashSources.cmake
# Writes the definition of source_hash(), from the files that the list names.

file(READ ${LIST} sources)
set(hashes "")
foreach(source IN LISTS sources)
  file(SHA256 ${source} hash)
  string(APPEND hashes ${hash})
endforeach()
string(SHA256 hash "${hashes}")

file(WRITE ${OUTPUT} "#include \"compiler/driver/source_hash.h\"

std::string_view ruse::driver::source_hash() { return \"${hash}\"; }
")
