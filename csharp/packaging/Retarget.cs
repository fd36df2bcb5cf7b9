// Retarget.exe LIBRARY NETSTANDARD OUTPUT
//
// Makes a library for .NET Standard 2.1 of one that Mono's compiler has built. Mono has no reference assembly for the
// standard, only a facade that forwards each of its types. The compiler follows those, and so names mscorlib, in which
// .NET has no Span. This names netstandard again, and fails for a type that the standard lacks.
using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using Mono.Cecil;

static class Retarget {
  static int Main(string[] arguments) {
    // To write a constant, Cecil looks up its type.
    var resolver = new DefaultAssemblyResolver();
    resolver.AddSearchDirectory(Path.GetDirectoryName(arguments[1]));
    ModuleDefinition library =
        ModuleDefinition.ReadModule(arguments[0], new ReaderParameters { AssemblyResolver = resolver });
    ModuleDefinition facade = ModuleDefinition.ReadModule(arguments[1]);
    AssemblyNameDefinition standard = facade.Assembly.Name;
    if (standard.Version != new Version(2, 1, 0, 0))
      return Fail($"{arguments[1]} is of version {standard.Version}, not 2.1");

    var known = new HashSet<string>(facade.ExportedTypes.Select(each => each.FullName));
    string[] missing =
        library.GetTypeReferences().Select(each => each.FullName).Where(name => !known.Contains(name)).ToArray();
    if (missing.Length != 0)
      return Fail(".NET Standard 2.1 lacks " + string.Join(", ", missing));

    // Cecil finds the core library by its name, so it must do that first.
    TypeReference text = library.TypeSystem.String;
    // The library uses mscorlib alone, so each of its types follows this one reference.
    AssemblyNameReference core = library.AssemblyReferences.Single();
    core.Name = standard.Name;
    core.Version = standard.Version;
    core.PublicKeyToken = standard.PublicKeyToken;

    var type = new TypeReference("System.Runtime.Versioning", "TargetFrameworkAttribute", library, core);
    var constructor = new MethodReference(".ctor", library.TypeSystem.Void, type) { HasThis = true };
    constructor.Parameters.Add(new ParameterDefinition(text));
    var framework = new CustomAttribute(constructor);
    framework.ConstructorArguments.Add(new CustomAttributeArgument(text, ".NETStandard,Version=v2.1"));
    library.Assembly.CustomAttributes.Add(framework);
    // Mono's compiler asks for a permission to run unsafe code, which only the .NET Framework ever checked.
    library.Assembly.SecurityDeclarations.Clear();
    library.Write(arguments[2]);
    return 0;
  }

  static int Fail(string message) {
    Console.Error.WriteLine("error: " + message);
    return 1;
  }
}
