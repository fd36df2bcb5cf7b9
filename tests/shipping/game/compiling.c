/* Compiles a script with the library, and prints the names of its agent types. */
#include <ruse.h>
#include <ruse/compiler.h>
#include <stdio.h>

int main(int count, char** arguments) {
  ruse_compilation* compilation = ruse_compile(arguments[count - 1], NULL);
  fputs(ruse_compilation_messages(compilation), stderr);
  size_t size = 0;
  const void* bytecode = ruse_compilation_bytecode(compilation, &size);
  ruse_program* program = NULL;
  ruse_agent_type_info agent;
  const bool loaded = bytecode != NULL && ruse_program_load(bytecode, size, NULL, &program, NULL) == RUSE_OK;
  for (ruse_agent_type type = 0; ruse_agent_type_describe(program, type, &agent); ++type) puts(agent.name);
  ruse_program_destroy(program);
  ruse_compilation_destroy(compilation);
  return loaded ? 0 : 1;
}
