// Mirror.exe LIBRARY prints what the library takes the C API to be, as assertions for a C++ compiler to check.
using System;
using System.Reflection;
using System.Runtime.InteropServices;

static class Mirror {
  const string Helpers =
      @"#include <ruse/compiler.h>
#include <ruse/link.h>
#include <type_traits>
template <class T> constexpr int code = sizeof(T) + (std::is_floating_point_v<T> ? 1000 : 0);
template <> constexpr int code<void> = 0;
template <int...> struct Codes {};
template <class R, class... P> Codes<code<R>, code<P>...> codes_of(R (*)(P...));";

  // A type's size, and whether it goes in a register for floats.
  static int CodeOf(Type type) {
    if (type == typeof(void))
      return 0;
    if (type.IsPointer)
      return IntPtr.Size;
    return Marshal.SizeOf(type.IsEnum ? Enum.GetUnderlyingType(type) : type) + (type == typeof(float) ? 1000 : 0);
  }

  static void Main(string[] arguments) {
    Console.WriteLine(Helpers);
    Assembly library = Assembly.LoadFrom(arguments[0]);
    foreach (Type type in library.GetTypes()) {
      if (!type.Name.StartsWith("ruse_", StringComparison.Ordinal))
        continue;
      Console.WriteLine($"static_assert(sizeof({type.Name}) == {CodeOf(type)});");
      foreach (FieldInfo field in type.GetFields()) {
        Console.WriteLine(
            $"static_assert(offsetof({type.Name}, {field.Name}) == {Marshal.OffsetOf(type, field.Name)});");
        Console.WriteLine($"static_assert(code<decltype({type.Name}::{field.Name})> == {CodeOf(field.FieldType)});");
      }
    }
    foreach (MethodInfo method in library.GetType("Ruse.Interop.Native")
                 .GetMethods(BindingFlags.Public | BindingFlags.Static)) {
      string codes = CodeOf(method.ReturnType).ToString();
      foreach (ParameterInfo parameter in method.GetParameters()) codes += ", " + CodeOf(parameter.ParameterType);
      Console.WriteLine($"static_assert(std::is_same_v<decltype(codes_of({method.Name})), Codes<{codes}>>);");
    }
    string[] enums = { "Status",     "Outcome",       "Unbound",        "FaultKind",
                       "ChangeKind", "ChangeSubject", "ReplayProgress", "Interop.TypeKind" };
    string[] prefixes = { "ERROR", "OUTCOME", "UNBOUND", "FAULT", "CHANGE", "SUBJECT", "REPLAY", "TYPE" };
    for (int index = 0; index < enums.Length; ++index) {
      foreach (object member in Enum.GetValues(library.GetType("Ruse." + enums[index]))) {
        string name = "";
        foreach (char letter in member.ToString())
          name += (char.IsUpper(letter) ? "_" : "") + char.ToUpperInvariant(letter);
        Console.WriteLine($"static_assert(RUSE{(name == "_OK" ? "" : "_" + prefixes[index])}{name} == {(int)member});");
      }
    }
  }
}
