/* Compiles a script with the library, and prints the name of its first agent type. */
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
  if (loaded && ruse_agent_type_describe(program, 0, &agent)) puts(agent.name);
  ruse_program_destroy(program);
  ruse_compilation_destroy(compilation);
  return loaded ? 0 : 1;
}
